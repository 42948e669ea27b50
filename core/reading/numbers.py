"""Decides what a bare number is, from its neighbours and from what the bot has asked."""

from core.reading.chart import Phrase
from core.reading.message import Message
from core.reading.reading import Either
from core.reading.revisions import is_refused
from core.reading.times import meal_in, resolve_time

_LONGEST_LIST = 4
_DINNER_HOURS = range(6, 11)
_LARGEST_USUAL_PARTY = 4
_LAST_HOUR = 24
_LAST_DAY = 31
_NOON = 12
_A_FEW_HOURS = 2
_FIRST_EVENING_HOUR = 17
_LARGEST_BARE_PARTY = 200


def settle_numbers(message: Message) -> Either | None:
    """Recast each bare number as a time, a party, a day or a choice. Returns the doubt, if one is left."""
    _settle_ordinals(message)
    _settle_answers(message)
    _settle_short_ranges(message)
    numbers = []
    for phrase in message.all("value.number"):
        if _counts_something_else(message, phrase) or _repeats_the_hour(message, phrase):
            message.drop(phrase)
        else:
            numbers.append(phrase)
    # "For 4" goes first: once it is the party, the 7 of "7 for 4" can only be the time.
    groups = sorted(_groups(message, numbers), key=lambda group: not any("party" in phrase for phrase in group))
    either = None
    for group in groups:
        kept = [phrase for phrase in group if not is_refused(message, phrase)]
        kind, sure = _kind(message, group, kept)
        if not sure and len(kept) == len(groups) == 1:
            number = kept[0].get("n")
            refused = next((phrase.get("n") for phrase in group if phrase not in kept), None)
            either = Either(number, tuple(resolve_time({"hour": number})), refused)
        message.guessed |= not sure and len(groups) > 1
        for phrase in group:
            _recast(message, phrase, kind)
    return either


def _settle_ordinals(message: Message) -> None:
    """ "The second" is a place in a list only while a list is on show."""
    context = message.context
    for phrase in message.all("value.date"):
        if "ordinal" not in phrase:
            continue
        day = phrase.get("day")
        offered = context.offered_dates and all(offer.day != day for offer in context.offered_dates)
        if ("booking" in context.asked and day <= _LONGEST_LIST) or (offered and day <= len(context.offered_dates)):
            message.recast(phrase, "value.choice", n=day)
        elif "spelt" in phrase and not _ends_phrase(message, phrase):
            message.drop(phrase)
        else:
            message.recast(phrase, "value.date", day=day)


def _settle_answers(message: Message) -> None:
    """What is a time anywhere else may not be one as an answer: "ten-ish" people, or 3.12 as a day."""
    asked = message.context.asked
    for phrase in message.all("value.time", "value.other"):
        if asked == {"party_size"} and phrase.slots.keys() == {"hour", "roughly"}:
            message.recast(phrase, "value.party", people=phrase.get("hour"))
        elif asked == {"date"} and "dotted" in phrase:
            first, second = phrase.get("hour"), phrase.get("minute")
            if min(first, second) in range(1, 13) and phrase.end - phrase.start == len(message.tokens):
                message.recast(phrase, "value.date", first=first, second=second)


def _settle_short_ranges(message: Message) -> None:
    """14、5人 is fourteen or fifteen, and a table must hold the larger."""
    for party in message.all("value.party"):
        least, last_digit = party.get("least"), party.get("people")
        if least >= 10 and least % 10 + 1 == last_digit and not message.before(party.start, "value.span"):
            message.recast(party, "value.party", **{**party.slots, "people": least + 1})


def _ends_phrase(message: Message, phrase: Phrase) -> bool:
    """Unlike the ordinal of "the first free evening"."""
    if phrase.end == len(message.tokens) or message.tokens[phrase.end].shape == "mark":
        return True
    following = message.owner[phrase.end]
    if following is None:
        return not message.is_unknown(phrase.end)
    return following.kind in ("value.time", "value.party", "value.number", "cue.propose", "cue.make_it", "act.thanks")


def _counts_something_else(message: Message, phrase: Phrase) -> bool:
    """As in "2 coffees", "route 66" and "the Italian one"."""
    is_a_pronoun = "party" not in phrase and message.before(phrase.end, "link.is_a_group")
    if is_a_pronoun and (message.is_strange(phrase.start - 1) or message.before(phrase.end, "link.that_one")):
        return True
    if message.before(phrase.start, "link.is_numbered") and "party" not in phrase:
        return True
    if message.touches(phrase.start) and _is_a_spaced_word(message, phrase.start - 1):  # gr8
        return True
    if "party" not in phrase and phrase.get("n") > _LAST_DAY and message.unknown(message.clause_of[phrase.start]) > 1:
        return "party_size" not in message.context.asked and "time" not in message.context.asked
    if message.after(phrase.end, "link.no_heads") and "party" not in phrase:
        return True
    if message.is_strange(phrase.end):
        if _answers_how_many(message, phrase):
            return False
        expected = "party" in phrase or message.context.asked
        return not expected or message.tokens[phrase.end].key.endswith("s") or message.touches(phrase.end)
    return message.is_strange(phrase.start - 1) and "party" not in phrase and not message.context.asked


def _answers_how_many(message: Message, phrase: Phrase) -> bool:
    """As "six nerds" does, and "two families" does not."""
    words = [index for index, token in enumerate(message.tokens) if token.shape != "mark"]
    is_all = words == list(range(phrase.end + 1)) and phrase.start == 0 and not message.touches(phrase.end)
    is_asked = "party_size" in message.context.asked and "time" not in message.context.asked
    return is_all and is_asked and not message.after(phrase.end, "link.several_each")


def _is_a_spaced_word(message: Message, index: int) -> bool:
    return message.is_strange(index) and message.tokens[index].shape == "word"


def _repeats_the_hour(message: Message, phrase: Phrase) -> bool:
    """With the party known, the second 6 of "6pm, and if 6 is full, earlier"."""
    hours = {time.get("hour") for time in message.all("value.time") if time.start < phrase.start}
    is_no_party = "party" not in phrase and message.context.asked and "party_size" not in message.context.asked
    return bool(is_no_party and phrase.get("n") in hours and message.clause_of[phrase.start] != message.clauses[0])


def _groups(message: Message, numbers: list[Phrase]) -> list[list[Phrase]]:
    """Numbers that are rivals for one field, as in "7 or 8" and "not 7, 8", go together."""
    groups: list[list[Phrase]] = []
    for phrase in numbers:
        last = groups[-1][-1] if groups else None
        if last and (
            any(message.joins(last, phrase, link) for link in ("link.or", "link.until", "link.rather"))
            or is_refused(message, last) != is_refused(message, phrase)
        ):
            groups[-1].append(phrase)
        else:
            groups.append([phrase])
    return groups


def _kind(message: Message, group: list[Phrase], kept: list[Phrase]) -> tuple[str | None, bool]:
    asked, number = message.context.asked, (kept or group)[-1].get("n")
    if twin := _twin(message, group):
        return twin, True
    refused = {phrase.get("n") for phrase in group if phrase not in kept}
    if kept and refused and any(party.get("people") in refused for party in message.all("value.party")):
        return "value.party", True  # "for 5 ... it's 4, not 5"
    if _corrects_the_party(message, group[0]):
        return "value.party", True
    is_counting = "party_size" in asked and "time" not in asked
    if is_counting and any(party.get("people") == number for party in message.all("value.party")):
        return "value.party", True
    if not kept and message.has("value.time") and not message.has("value.party") and 0 < number <= _LAST_HOUR:
        return "value.time", True  # "8 was full, so 8:30"
    party_open = number <= _LARGEST_BARE_PARTY and not message.has("value.party", "value.change")
    party_open &= not _follows_a_list_of_people(message, group[0])
    time_open = 0 < number <= _LAST_HOUR and not message.has("value.time", "value.soon")
    if any("party" in phrase for phrase in group):
        if any(party.get("people") == number for party in message.all("value.party")[:1]):
            return "value.party", True
        only_time = asked == {"time"}
        if time_open and number > _LARGEST_USUAL_PARTY and (only_time or message.has("value.party")):
            return "value.time", not only_time
        if time_open and _may_try_an_hour(message, number):
            message.unsure.add("party_size")
        return "value.party", True
    if "booking" in asked and len(group) == 1:
        return "value.choice", True
    offered = any(day.day == number for day in message.context.offered_dates)
    tries_an_hour = message.has("cue.propose", "cue.check") and number in _DINNER_HOURS and not offered
    if _is_another_hour(message, (kept or group)[-1]) or _follows_from_an_hour(message, group[0]):
        return "value.time", True
    may_be_a_day = not tries_an_hour and not message.has("value.date") and number <= _LAST_DAY
    if may_be_a_day and (offered or (asked == {"date"} and not _counts_people(message, group[0]))):
        if offered or number > _NOON or not _is_a_second_try(message, (kept or group)[-1]):
            says_more = number <= _NOON and message.unknown(message.clause_of[group[0].start])
            if not offered and (says_more or number == message.context.party_in_hand):
                message.unsure.add("date")
            return "value.date", True
        if time_open and not message.has("cue.make_it"):
            if number not in _DINNER_HOURS:
                message.unsure.add("time")
            return "value.time", True
        if number in _DINNER_HOURS:
            message.unsure.add("party_size")
        return "value.party", True
    if _counts_when_asked(message, group[0]):
        return "value.party", True
    roughly = message.before(group[0].start, "link.roughly")
    follows_day = any(message.before((roughly or group[0]).start, kind) for kind in ("value.date", "value.meal"))
    if ("time" in asked or follows_day) and number >= 100 and resolve_time({"hhmm": number}):
        return "value.time", True
    if asked == {"party_size"} and message.before(group[0].start, "link.counts_again"):
        return "value.party", True
    is_recounted = any(message.joins(party, group[0], "link.so") for party in message.all("value.party"))
    is_recounted &= "time" not in asked and message.has("act.no")  # "no, that's two people, so 4"
    if (is_recounted or message.has("value.change")) and message.before(group[0].start, "link.consequence"):
        return "value.party", True  # "one dropped out, so 4"
    if _is_the_new_party(message, number):
        return "value.party", True
    if not (party_open and time_open):
        return "value.party" if party_open else "value.time" if time_open else None, True
    if ("time" in asked) != ("party_size" in asked):
        return "value.time" if "time" in asked else "value.party", len(group) == 1 or len(kept) > 1
    if (day := message.after(group[-1].end, "value.date")) and meal_in(day.slots):
        follows_day = True  # "8 tonight" is as much an hour as "tonight 8"
    moved = any("when" in cue for cue in message.all("cue.change")) or message.has("act.they_offered")
    moved |= message.has("cue.propose", "cue.check") and number in _DINNER_HOURS
    moved |= number in _DINNER_HOURS and message.holds("link.about_timing")
    like_an_hour = len(group) > 1 or not kept or moved or (follows_day and number > _LARGEST_USUAL_PARTY)
    return "value.time" if like_an_hour or number >= _FIRST_EVENING_HOUR else "value.party", False


def _corrects_the_party(message: Message, number: Phrase) -> bool:
    """In "3 people on Saturday, actually no 4" there is no other figure that the 4 could put right."""
    is_counted = any(party.end <= number.start for party in message.all("value.party"))
    is_corrected = message.before(number.start, "link.correction") and number.get("n") <= _LARGEST_USUAL_PARTY + 1
    return is_counted and bool(is_corrected) and not message.has("value.time") and "time" not in message.context.asked


def _is_the_new_party(message: Message, number: int) -> bool:
    """As the 10 of "make that 10, two have bailed" is, for a party of 12."""
    change = sum(each.get("more") - each.get("fewer") for each in message.all("value.change"))
    return bool(change) and message.context.party_in_hand == number - change


def _may_try_an_hour(message: Message, number: int) -> bool:
    """With the party settled, "try for 8" is as likely to be an hour."""
    context = message.context
    is_settled = context.party_in_hand not in (None, number) and "party_size" not in context.asked
    return is_settled and number in _DINNER_HOURS and message.holds("link.tries_for") and not message.has("value.date")


def _is_a_second_try(message: Message, number: Phrase) -> bool:
    """Asked for a day, "the 5" and "5" give one. "Try 5" and "ok then 5" go back to the time or the party."""
    if message.before(number.start, "link.before_a_day"):
        return False
    is_concluded = message.before(number.start, "link.concludes") or message.after(number.end, "link.is_instead")
    steers = message.has("cue.propose", "cue.make_it", "cue.change", "cue.check", "cue.free")
    return bool(is_concluded) or steers or message.holds("link.wants_an_hour")


def _counts_when_asked(message: Message, number: Phrase) -> bool:
    """Asked how many and not when, a number that stands alone is no hour, whoever else is spoken of."""
    asked, clause = message.context.asked, message.clause_of[number.start]
    is_alone = all(message.owner[i] is number or message.tokens[i].shape == "mark" for i in clause)
    return is_alone and "party_size" in asked and "time" not in asked and number.get("n") <= _LARGEST_BARE_PARTY


def _is_another_hour(message: Message, phrase: Phrase) -> bool:
    """The 8 of "7pm, failing that 8", and of "I work till 7. 8 please"."""
    number, times = phrase.get("n"), message.all("value.time")
    gives_a_reason = message.has("cue.aside") or message.holds("link.about_timing")
    is_counted = message.context.party_in_hand or message.has("value.party")
    is_later = bool(times) and times[-1].start < phrase.start and message.context.stage != "opening"
    is_apart = any(
        time.start not in message.clause_of[phrase.start]
        or message.find("link.consequence", range(time.end, phrase.start))
        for time in times[-1:]
    )
    is_elsewhere = bool(is_counted) and is_apart
    is_an_hour = number in _DINNER_HOURS or (number == _NOON and is_elsewhere)
    is_the_outcome = (
        gives_a_reason and is_an_hour and (is_later or (is_elsewhere and message.holds("link.about_timing")))
    )
    is_second_choice = message.holds("link.ranks") and message.has("value.time") and number in _DINNER_HOURS
    return (is_second_choice or is_the_outcome) and "party_size" not in message.context.asked


def _follows_from_an_hour(message: Message, phrase: Phrase) -> bool:
    """The 7 of "I get off at 6, so 7", as the answer to "what time?"."""
    earlier = (time for time in message.all("value.time") if time.end <= phrase.start)
    told = (time for time in earlier if message.unknown(range(message.clause_of[time.start].start, time.start)))
    hours = [time.get("hour") for time in told]
    is_drawn = message.before(phrase.start, "link.consequence") and "time" in message.context.asked
    is_counted = "party" in phrase or message.has("value.member", "value.change") or message.holds("link.stays_away")
    return bool(hours and is_drawn) and not is_counted and 0 < abs(phrase.get("n") - hours[-1] % _NOON) <= _A_FEW_HOURS


def _follows_a_list_of_people(message: Message, number: Phrase) -> bool:
    """The 8 of "me and 2 mates tomorrow, like 8" is not their sum."""
    members = message.all("value.member")
    is_counted = len(members) > 1 and any("me" in each for each in members) and not message.unknown()
    commas = (message.after(each.end, "link.comma") for each in members if "me" in each)
    lists_names = any(comma and message.is_strange(comma.end) for comma in commas)  # "me, Bo and Cy, about 7"
    is_counted |= lists_names
    is_the_sum = "party" in number or message.before(number.start, "link.counts")
    return (
        is_counted
        and not is_the_sum
        and number.get("n") in _DINNER_HOURS
        and number.get("n") > sum(each.get("people") for each in members) + 1
    )


def _counts_people(message: Message, number: Phrase) -> bool:
    """Whatever was asked, "just 5" and "me and Bo, so 2" name no day."""
    is_about_people = message.has("value.member") or message.holds("link.stays_away")
    return bool(message.before(number.start, "link.counts")) or is_about_people


def _twin(message: Message, group: list[Phrase]) -> str | None:
    """In "not 7, 8pm" and "4 or 5 people", the number is of its rival's kind."""
    first, last = group[0], group[-1]
    nearby = range(max(first.start - 4, 0), min(last.end + 4, len(message.tokens)))
    for other in dict.fromkeys(message.owner[index] for index in nearby):
        if other and other.kind in ("value.time", "value.party"):
            pair = (other, first) if other.start < first.start else (last, other)
            if "party_size" in message.context.asked and other.kind == "value.time" and _is_listed(message, *pair):
                continue
            if "range" in other and other.end == first.start - 1:
                return other.kind
            rivals = is_refused(message, pair[0]) != is_refused(message, pair[1]) and len(group) == 1
            if rivals or any(message.joins(*pair, link) for link in ("link.or", "link.until", "link.rather")):
                return other.kind
            if other.start < first.start and message.has("cue.change") and message.before(first.start, "link.to"):
                return other.kind
    return None


def _is_listed(message: Message, first: Phrase, second: Phrase) -> bool:
    """ "7pm and 2" answers two questions. "Between 7pm and 8" does not."""
    return message.joins(first, second, "link.and") and not message.holds("link.between")


def _recast(message: Message, phrase: Phrase, kind: str | None) -> None:
    number = phrase.get("n")
    if kind is None:
        message.drop(phrase)
    else:
        hour = "hhmm" if number >= 100 else "hour"
        slot = {"value.time": hour, "value.party": "people", "value.date": "day", "value.choice": "n"}[kind]
        message.recast(phrase, kind, **{slot: number})
