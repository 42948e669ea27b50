"""Counts the party: a stated total, or a list of people added up."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from core.reading.chart import Phrase
from core.reading.message import Message
from core.reading.questions import is_question
from core.reading.reading import Reading
from core.reading.revisions import wanted

_A_COUPLE = 2
_A_PLURAL = re.compile("[^aeisu]s$")
_A_NAME = len("大河内さんと")
_MENTIONS_AFTER = re.compile(r"(?:(?:[ ,、&+と]|and){1,8}<@[^<>]{1,80}>(?:さん)?)+")


def read_party(message: Message, reading: Reading, picking: Collection[Phrase]) -> Reading:
    said = [phrase for phrase in message.all("value.party") if phrase not in picking]
    totals = _without_former(message, wanted(message, said))
    members = wanted(message, message.all("value.member"))
    if sum("group" in each for each in members) > _A_COUPLE:  # the ages of children who are counted already
        members = [each for each in members if "by_age" not in each]
    size = _size(message, totals, members)
    counted = [_change(message, phrase, members) for phrase in message.all("value.change")]
    if None in counted and not totals:
        return replace(reading, rejected=reading.rejected | {"party_size"})
    changes = [each for each in counted if each is not None]
    if changes and not totals:  # "he's bringing his girlfriend, so one more"
        size = None
    uncounted = [] if changes else _uncounted_changes(message, totals)
    for clause in (*uncounted, *(message.clause_of[total.start] for total in totals if uncounted)):
        message.claim(clause.start, clause.stop)
        message.guessed = True
    if uncounted or (size and not totals and _are_only_some(message, members, size)):
        return replace(reading, either=None, rejected=reading.rejected | {"party_size"})
    if size is None:
        if said and not changes:
            return replace(reading, rejected=reading.rejected | {"party_size"})
        return replace(reading, party_change=sum(changes) or None)
    if totals and any(change.start == totals[-1].end and change.get("more") for change in message.all("value.change")):
        return replace(reading, party_size=size + sum(changes))  # "three couples plus two kids"
    if changes and len(totals) == 1 and message.holds("link.formerly") and not _is_the_outcome(message, totals[0]):
        size += sum(changes)  # "we were going to be 8, but two dropped out"
        for link in message.find("link.formerly", range(len(message.tokens))):
            message.take(link.start, link.end, but=totals)
    if size < 1:
        return replace(reading, impossible=reading.impossible | {"party_size"})
    return replace(reading, party_size=size)


def _without_former(message: Message, totals: list[Phrase]) -> list[Phrase]:
    """The 10 of "it was going to be 10, but now it's 8 people"."""
    links = message.find("link.formerly", range(len(message.tokens)))
    former = [each for each in totals[:-1] if any(link.start <= each.start <= link.end for link in links)]
    return [each for each in totals if each not in former]


def _are_only_some(message: Message, members: list[Phrase], size: int) -> bool:
    """With five counted, "Mum's bringing a friend" is no party of two."""
    is_counted = _has_a_party(message) and size < (message.context.party_in_hand or size + 1)
    return is_counted and not any(each.slots.keys() & {"me", "group"} for each in members)


def _uncounted_changes(message: Message, totals: list[Phrase]) -> list[range]:
    """Clauses in which somebody joins or leaves. The 1 of "one of them is back in" is not the new party."""
    links = message.find("link.comes_or_goes", range(len(message.tokens))) if _has_a_party(message) else []
    clauses = [message.clause_of[link.start] for link in links if not message.claimed[link.start]]
    clauses = [clause for clause in clauses if _names_somebody(message, clause) and not is_question(message, clause)]
    is_stated = (total.get("people") > _A_COUPLE or "total" in total or "party" in total for total in totals)
    is_elsewhere = (message.clause_of[total.start] not in clauses for total in totals if total.get("people") > 1)
    return [] if any(is_stated) or any(is_elsewhere) else clauses


def _names_somebody(message: Message, clause: range) -> bool:
    """Flowers may be "coming too"."""
    is_counted = any(phrase.kind in ("value.member", "value.party") for phrase in message.within(clause))
    is_named = any(_is_a_first_name(message, index) for index in clause)
    is_spoken_of = any(message.find(kind, clause) for kind in ("link.one_person", "link.a_head_count"))
    is_a_pet = any(topic.kind == "topic.pets" and topic.start in clause for topic in message.topics)
    return (is_counted or is_named or is_spoken_of) and not is_a_pet


def _has_a_party(message: Message) -> bool:
    context = message.context
    is_booked = context.stage == "followup" and context.has_bookings and not message.has("cue.book", "cue.table")
    return bool(is_booked or context.party_in_hand) and "party_size" not in context.asked and not context.poll_days


def _is_the_outcome(message: Message, total: Phrase) -> bool:
    """The 6 of "we were 8, but two dropped out, so 6"."""
    last = message.all("value.change")[-1]
    return last.end <= total.start and not message.find("link.formerly", range(last.end, total.end))


def _change(message: Message, phrase: Phrase, members: list[Phrase]) -> int | None:
    """ "My brother and his wife are coming too" adds two. None where those before the "and" cannot be counted."""
    if "joins" not in phrase:
        return phrase.get("more") - phrase.get("fewer")
    link = message.before(phrase.start, "link.plus")
    if not link or link.start == message.clause_of[phrase.start].start:
        return None if "uncounted" in phrase else phrase.get("people")
    listed = next((people for people in _lists(message, members) if people[-1].end == link.start), [])
    if not listed or any("uncounted" in each or "me" in each for each in (*listed, phrase)):
        return None
    return sum(each.get("people") for each in (*listed, phrase))


def _size(message: Message, totals: list[Phrase], members: list[Phrase]) -> int | None:
    lists = _lists(message, sorted([*totals, *members], key=lambda phrase: phrase.start))
    sums = [total for people in lists if (total := _sum(message, people, lists)) is not None]
    if totals:
        # "2 people and a child" is a sum, but in "4 people, 2 of them children" the total stands.
        joined = [people for people in lists if totals[-1] in people and len(people) > 1]
        if len(totals) > 1 and not joined and _is_concluded(message, totals[-1]):
            message.guessed = True
            return totals[-1].get("people")
        sizes = {phrase.get("people") for phrase in totals}
        message.guessed |= len(sizes) > 1
        if joined and (total := _sum(message, joined[0], lists)):
            return total
        brought = sum(each.get("people") for each in members if "with" in each and "partner" not in each)
        if "couple" in totals[-1] and brought:  # 娘2人連れて夫婦で
            return totals[-1].get("people") + brought
        added_up = any(message.after(p.end, "link.together_with") for p in totals)
        if len(sizes) > 1 and not added_up and not any("total" in phrase for phrase in totals):
            message.unsure.add("party_size")
        if not added_up and any(_is_added_later(message, totals[-1], member) for member in members):
            message.unsure.add("party_size")
        if len(totals) == 1 and "total" not in totals[0] and _leaves_out_the_writer(message, totals[0], members):
            message.unsure.add("party_size")
        if not added_up and sum(member.get("people") for member in members) > max(sizes):
            message.guessed = True  # the 二人 of 私と妻と両親の二人 may count only the last of them
        together = sum(p.get("people") for p in (*totals, *members))
        return next((p.get("people") for p in totals if "total" in p), together if added_up else max(sizes))
    message.guessed |= len(sums) > 1 or (not sums and any("me" not in phrase for phrase in members))
    return max(sums, default=None)


def _is_concluded(message: Message, total: Phrase) -> bool:
    """ "That's two people, so 4" and 5人の予定でしたが1人減ったので4人 end in the party."""
    follows_a_change = message.has("value.change") and message.before(total.start, "link.is_a_reason")
    is_drawn = follows_a_change or message.before(total.start, "link.consequence")
    return bool(is_drawn) and not message.after(total.end, "link.has")  # "so 2 need the kids' menu"


def _leaves_out_the_writer(message: Message, total: Phrase, members: list[Phrase]) -> bool:
    """In "me and ... 3 people", unread words may make them three more."""
    lists = (each for each in members if "me" in each and message.after(each.end, "link.plus"))
    return any(
        message.unknown(range(me.end, total.start)) > 0 and total.start in message.clause_of[me.start] for me in lists
    )


def _is_added_later(message: Message, total: Phrase, member: Phrase) -> bool:
    """The spouses of "4 of us from work and 2 spouses" may well come on top."""
    is_counted = member.get("people") > 1 and "total" not in total and member.start > total.end
    is_beside = message.clause_of[member.start] is message.clause_of[total.start]
    return is_counted and is_beside and bool(message.before(member.start, "link.and"))


def _lists(message: Message, phrases: list[Phrase]) -> list[list[Phrase]]:
    lists: list[list[Phrase]] = []
    for phrase in phrases:
        if lists and _continues(message, lists[-1], phrase):
            lists[-1].append(phrase)
        else:
            lists.append([phrase])
    return lists


def _continues(message: Message, people: list[Phrase], phrase: Phrase) -> bool:
    last = people[-1]
    if "companions" in phrase and last.kind == "value.member":  # the second half of 家族4人と友人2人で
        return message.joins(last, phrase, "link.plus")
    if phrase.kind == "value.party":
        is_summed_up = any("with" in each for each in people)  # お客さん2人連れて私と3人で
        return "me" in last and not is_summed_up and "total" not in phrase and message.joins(last, phrase, "link.plus")
    if last.kind == "value.party":
        return "total" not in last and "uncounted" not in phrase and message.joins(last, phrase, "link.plus")
    if "me" in people[0] and _names_between(message, last, phrase):
        return True
    return last.end == phrase.start or any(message.joins(last, phrase, link) for link in ("link.plus", "link.comma"))


def _sum(message: Message, people: list[Phrase], lists: list[list[Phrase]]) -> int | None:
    opening = people[0].start  # a name that the word files lack may stand before it
    is_cut_short = "named" in people[0] and message.unknown(range(opening)[-_A_NAME:])
    if is_cut_short or any("uncounted" in phrase for phrase in people):
        return None
    with_me = any("me" in phrase for phrase in people)
    total = sum(phrase.get("people") for phrase in people)
    if with_me:
        total += _named_friends(message, people) if len(lists) == 1 else 0
        answer = "party_size" in message.context.asked and people[0].end - people[0].start == len(message.tokens)
        return total if total > 1 or answer else None
    if any("with" in phrase for phrase in people) and not any("group" in phrase for phrase in people):
        return None if message.has("cue.doubt", "cue.check", "cue.aside") else total + 1
    # "My wife" alone is somebody being talked about; "2 adults" alone is a party.
    return total if len(people) > 1 or "group" in people[0] else None


def _named_friends(message: Message, people: list[Phrase]) -> int:
    """How many are only named or mentioned, as in "me, Bo and Cy". Only a list that closes with "and" is one."""
    between = [name for first, second in pairwise(people) for name in _names_between(message, first, second)]
    names, is_closed = _names_after(message, people[-1].end)
    friends = [*_names_before(message, people[0]), *between, *(names if is_closed else ())]
    for name in friends:
        message.claim(name, name + 1)
        message.guessed = True
    return len(friends) + _mentioned(message, people[0].start)


def _names_before(message: Message, me: Phrase) -> list[int]:
    """Those of "for Bo, Cy and me", or of "Bo and I" as the answer to "how many?"."""
    link = message.before(me.start, "link.plus") or message.after(me.start, "link.plus")
    names: list[int] = []
    while "me" in me and link and _is_a_first_name(message, link.start - 1):
        names.append(link.start - 1)
        link = message.before(names[-1], "link.comma")
    if not names or not message.before(me.end, "link.ends_the_names"):
        return []
    is_an_answer = "party_size" in message.context.asked and "restaurant" not in message.context.asked
    is_counted = message.before(names[-1], "link.counts_names") or (is_an_answer and not names[-1])
    return names if is_counted else []


def _is_a_first_name(message: Message, index: int) -> bool:
    """The Smiths are a whole family, and James is not."""
    word = message.quote(index, index + 1) if index >= 0 and message.is_strange(index) else ""
    return word.istitle() and not _A_PLURAL.search(word)


def _names_between(message: Message, first: Phrase, second: Phrase) -> list[int]:
    names, _ = _names_after(message, first.end)
    link = _list_link(message, names[-1] + 1) if names else None
    return names if link and link.end == second.start else []


def _names_after(message: Message, index: int) -> tuple[list[int], bool]:
    """The one-word names that follow, and whether "and" stood before the last."""
    names: list[int] = []
    while (link := _list_link(message, index)) and message.is_strange(link.end):
        index = link.end + 1
        if message.tokens[link.end].shape != "word" or message.unknown(range(index, len(message.tokens))[:1]):
            break
        names.append(link.end)
        if link.kind == "link.plus":
            return names, True
    return names, False


def _list_link(message: Message, index: int) -> Phrase | None:
    return message.after(index, "link.plus") or message.after(index, "link.comma")


def _mentioned(message: Message, me: int) -> int:
    """A mention is no token, so those that are listed beside "me" are counted in the text."""
    token = message.tokens[me]
    after = _MENTIONS_AFTER.match(message.text, token.end)
    return after[0].count("<@") if after else 0
