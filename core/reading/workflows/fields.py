"""Weighs a model's values against the reader's: it fills gaps, overrules guesses, and makes a question of the rest."""

from dataclasses import replace
from datetime import date, timedelta

from core.reading.reading import Details, Field, Reading, Repeat, Wish
from core.reading.topics import holds
from core.reading.workflows import values
from core.reading.workflows.claim import FIELDS, WISHES, Claim, spans_of
from core.reading.workflows.evidence import COUNTED
from core.reading.workflows.opinion import Opinion
from core.reading.workflows.quotes import Span
from core.reading.workflows.series import with_series

_NAMING = ("book", "free", "restaurant", "change", "cancel", "list", "ask", "staff")
"""Commands whose words may well hold a restaurant's name."""
_A_JOINT = len("plus,")
"""So many bytes between two values only join them."""
_A_QUARTER = 15
_WEEKS = 10
"""So far "not Tuesday" reaches."""
_PARTICLE = 2
"""So many characters beside a value add nothing to it."""


def with_fields(reading: Reading, opinion: Opinion) -> Reading:
    for field in COUNTED:
        reading = _with_value(reading, field, opinion)
    is_a_yes = opinion.flawless and opinion.all("affirm") and not (reading.party_size or reading.times)  # "those two"
    if _only_echoes_the_time(reading, opinion):
        reading = replace(reading, party_size=None, times=(), either=None)
    if is_a_yes or (opinion.thorough and opinion.all("time", "party", "choose")):
        reading = replace(reading, either=None)
    if opinion.thorough and (meals := [claim.details.meal for claim in opinion.of("time") if claim.details.meal]):
        reading = replace(reading, meal=meals[-1])
    if opinion.sound and (names := opinion.all("name")) and (opinion.thorough or not reading.guest_name):
        reading = replace(reading, guest_name=names[-1].details.guest_name)
    return _with_restaurant(reading, opinion)


def _only_echoes_the_time(reading: Reading, opinion: Opinion) -> bool:
    """ "5 is good", to a table at 17:00."""
    is_a_yes = opinion.flawless and opinion.all("affirm") and not opinion.all(*FIELDS)
    return bool(is_a_yes and reading.either and opinion.briefing.current.minute in reading.either.times)


def _with_value(reading: Reading, field: Field, opinion: Opinion) -> Reading:
    if series := [claim.details.repeat for claim in opinion.of(field) if claim.details.repeat]:
        is_a_draft = not opinion.all("cancel", "change")
        if not opinion.flawless:
            return reading
        others = [
            day for claim in opinion.of(field) for day in claim.details.dates[:1] if day in opinion.briefing.series
        ]
        singled_out = tuple(others) if len(others) == 1 and opinion.all("time", "party") else ()
        return replace(with_series(reading, series, is_a_draft=is_a_draft), dates=singled_out, bare_weekday=False)
    days = (claim.details.dates or claim.details.day_shift for claim in opinion.of(field))
    if field == "date" and reading.repeat and reading.repeat.only_skips and opinion.flawless and any(days):
        reading = replace(reading, repeat=None)  # "she can't do Friday, so the other day"
    if field == "date" and reading.repeat:
        return _with_listed_days(reading, reading.repeat, opinion)
    evidence = opinion.evidence
    claims = [claim for claim in opinion.of(field) if opinion.sound or evidence.is_plain(field, claim.spans)]
    claims = [claim for claim in claims if claim.details.wish or not claim.details.meal]
    claims = [claim for claim in claims if not claim.details.rejected] or claims
    if not claims:
        only_picks = (opinion.all("cancel", "list") and not reading.party_change) or (
            field == "date" and _asks_about_the_day(opinion)
        )
        names_the_booking = opinion.all("change") and opinion.meant and opinion.repeats(field)
        is_misread = opinion.thorough and not only_picks and (opinion.explains_away(field) or names_the_booking)
        return _without(reading, field, opinion) if is_misread and values.gives(reading, field) else reading
    model, spans = _joined(claims), spans_of(claims)
    if opinion.flawless and (fewer := _without_unwanted_days(model, opinion)) != model:
        return values.with_field(reading, field, fewer)
    if opinion.sound and (rival := claims[-1].disputed) and values.is_exact(rival) and values.is_exact(model):
        return _with_rival(reading, field, model, rival)
    if not values.gives(reading, field):
        picks = _picks_the_booking(reading, model) and not (opinion.flawless and opinion.all("book"))
        is_accounted_for = field in reading.rejected | reading.impossible or picks
        is_unsupported = not opinion.sound and not values.gives(evidence.whole, field)
        is_unread = evidence.has_unknown(spans) or holds(opinion.words(claims[-1]), "link.leans_on_the_talk")
        is_worked_out = opinion.thorough and (is_unread or not evidence.is_plain(field, spans))
        keeps_out = is_unsupported or (is_accounted_for and not is_worked_out)
        return reading if keeps_out else values.with_field(reading, field, model)
    if (
        opinion.flawless
        and field == "date"
        and model.wish
        and reading.dates[1:]
        and set(model.dates) <= set(reading.dates)
    ):
        return values.with_field(reading, field, model)  # the reader would ask which, and any will do
    if field == "time" and reading.wish and reading.wish.near in model.times and values.is_exact(model):
        return reading  # both aim at one time, and only a wish can give way to the hours
    if field == "time" and _is_just_after(reading, model):
        return _agreed(reading, field, opinion)
    if opinion.thorough and any(claim.is_fallback for claim in claims):
        return values.with_field(reading, field, model)

    if opinion.flawless and field == "time" and reading.wish and reading.times and model.wish == reading.wish:
        return values.with_field(reading, field, model)  # the "now" of "the earliest from now" is no time

    current = opinion.briefing.current
    ours, theirs = values.settled(reading, field, current), values.settled(model, field, current)
    if values.allows(ours, theirs):
        is_better = _knows_better(field, ours, theirs, opinion)
        return values.with_field(reading, field, model) if is_better else _agreed(reading, field, opinion)
    if opinion.flawless and ours.wish and values.is_exact(theirs) and _knows_better(field, ours, theirs, opinion):
        return values.with_field(reading, field, model)
    if opinion.thorough and (field in reading.unsure or _is_guess(field, opinion)):
        return values.with_field(reading, field, model)
    if opinion.sound and values.is_exact(ours) and values.is_exact(theirs):
        return _with_rival(reading, field, ours, theirs)
    if opinion.thorough and values.is_shift(ours):  # there is no table to count it from
        return values.with_field(reading, field, model)
    if opinion.thorough and not values.allows(theirs, ours):  # a wish fits on no button, so the field is asked for
        return values.with_field(reading, field, Details(rejected=frozenset({field})))
    return reading


def _is_just_after(reader: Details, model: Details) -> bool:
    """To a model "just after 12" is "after 12:00", and that would be met by 12:00 itself."""
    starts = [first for first, _ in model.wish.windows] if model.wish and model.wish.lean == "early" else []
    return not reader.wish and any(start + _A_QUARTER in reader.times for start in starts)


def _asks_about_the_day(opinion: Opinion) -> bool:
    """Not where the day stands only in the chat beside a question, or would go on the table with a note."""
    days, chat = opinion.evidence.sources("date", [opinion.span]), [claim.hull for claim in opinion.all("chat")]
    is_in_passing = opinion.flawless and all(any(each.holds(day) for each in chat) for day in days)
    has_another = opinion.briefing.current.day or opinion.briefing.turns
    would_move_it = opinion.flawless and opinion.briefing.current.day and opinion.all(*WISHES, "allergy", "affirm")
    return bool(opinion.all("ask")) and not ((is_in_passing and has_another) or would_move_it)


def _without_unwanted_days(model: Details, opinion: Opinion) -> Details:
    """Of a stretch of days, as in "any evening next week but Tuesday"."""
    named = [claim.value.partition(" ")[2] for claim in opinion.of("date") if claim.details.rejected]
    readings = [opinion.evidence.as_answer(each, "date") for each in named if each]
    unwanted: set[date | None] = {day for each in readings for day in (each.repeat.days if each.repeat else each.dates)}
    unwanted |= {each.dates[0] + timedelta(weeks=n) for each in readings if each.bare_weekday for n in range(_WEEKS)}
    unwanted |= {opinion.briefing.current.day} if "" in named else set()
    if model.dates and model.wish and model.wish.any_day:
        return replace(model, dates=tuple(day for day in model.dates if day not in unwanted) or model.dates)
    if not (model.span and unwanted) or model.dates:
        return model
    days = (model.span[0] + timedelta(n) for n in range((model.span[1] - model.span[0]).days + 1))
    return replace(model, dates=tuple(day for day in days if day not in unwanted), wish=Wish(any_day=True))


def _without(reading: Reading, field: Field, opinion: Opinion) -> Reading:
    """A weak model calls a whole answer chat. So what the bot has just asked for is checked, not dropped."""
    is_swallowed = opinion.is_swallowed and not (opinion.all("discard", "deny", "ask") and opinion.briefing.draft)
    is_swallowed &= all(opinion.evidence.is_a_value(claim.spans) for claim in opinion.all("choose"))
    if field in opinion.evidence.context.asked and is_swallowed:
        return replace(reading, unsure=reading.unsure | {field})
    return values.with_field(reading, field, Details())


def _with_listed_days(reading: Reading, repeat: Repeat, opinion: Opinion) -> Reading:
    """A model that gives the dates one by one may put the days of a list right."""
    days = sorted({claim.details.dates[0] for claim in opinion.of("date") if claim.details.dates})
    if opinion.flawless and repeat.count and len(days) == repeat.count + 1:  # "this Saturday and the next two"
        return replace(reading, repeat=Repeat(days=tuple(days)))
    is_the_list = opinion.flawless and len(days) == len(repeat.days)
    return replace(reading, repeat=replace(repeat, days=tuple(days))) if is_the_list else reading


def _agreed(reading: Reading, field: Field, opinion: Opinion) -> Reading:
    return replace(reading, unsure=reading.unsure - {field}) if opinion.thorough else reading


def _with_rival(reading: Reading, field: Field, ours: Details, theirs: Details) -> Reading:
    likeliest = ours if ours.time_choice else replace(ours, times=ours.times[:1])
    return replace(values.with_field(reading, field, likeliest), rivals=(*reading.rivals, theirs))


def _joined(claims: list[Claim]) -> Details:
    """Several days or times are the guest's alternatives. Of several parties, the last is the correction."""
    last, wishes = claims[-1].details, [claim.details.wish for claim in claims if claim.details.wish]
    if values.is_shift(claims[0].details) and all(claim.is_fallback for claim in claims[1:]):
        return claims[0].details  # if that is refused, the nearest times are offered
    if wishes:  # "between 7 and 8, the later the better"
        windows = tuple(window for wish in wishes for window in wish.windows)
        lean = next((wish.lean for wish in wishes if wish.lean != "usual"), wishes[0].lean)
        first = claims[0].details
        near = first.wish.near if first.wish else next(iter(first.times), None)  # "6 ideally, but anything until 8"
        windows += ((near, near),) if near and windows and not first.wish else ()
        last = replace(last, wish=replace(wishes[-1], windows=windows, lean=lean, near=near))
    elif any(claim.is_fallback for claim in claims[1:]):
        last = replace(last, wish=Wish(any_day=True) if claims[0].do == "date" else Wish(any_time=True))
    dates = tuple(dict.fromkeys(day for claim in claims for day in claim.details.dates))
    choices = list(dict.fromkeys(claim.details.times for claim in claims if claim.details.times))
    times = tuple(dict.fromkeys(minute for choice in choices for minute in choice))
    return replace(last, dates=dates, times=times, time_choice=last.time_choice or len(choices) > 1)


def _picks_the_booking(reading: Reading, model: Details) -> bool:
    return bool(set(model.dates) & set(reading.which_dates) or set(model.times) & set(reading.which_times))


def _is_guess(field: Field, opinion: Opinion) -> bool:
    """The reader is sure only of words that the model passed over, or that hold the value and nothing else."""
    evidence, spans = opinion.evidence, spans_of(opinion.of(field))
    sources, cited = evidence.sources(field, [opinion.span]), evidence.sources(field, spans)
    if opinion.foreign or opinion.builtin.either or opinion.explains_away(field) or opinion.repeats(field):
        return True
    if opinion.flawless and (opinion.all("phoned") or _has_weighed_it_all(field, opinion)):
        return True
    if opinion.flawless and field == "date" and len(opinion.builtin.dates) > 1 < len(cited):
        return True  # the reader has not put the halves of the date together
    if field == "party_size" and opinion.flawless and _ends_the_list_early(spans, opinion):
        return True
    if not cited or not opinion.keeps_to(field):
        return False
    if len(cited) < len(sources) or evidence.is_plain(field, spans) or evidence.has_unknown(spans):
        return True  # the checks have held plain words against their value already
    read = Span(min(each.start for each in cited), max(each.end for each in cited))
    return any(len(evidence.original[rest]) > _PARTICLE for span in spans for rest in span.without([read]))


def _ends_the_list_early(people: list[Span], opinion: Opinion) -> bool:
    """The reader counts any name in a list of people. A model may know that Rex is a dog, and make him a note."""
    evidence = opinion.evidence
    notes = (claim for claim in opinion.all("note") if evidence.has_unknown(claim.spans))
    return evidence.lists_people() and any(evidence.share_a_clause(claim.hull, people[-1]) for claim in notes)


def _has_weighed_it_all(field: Field, opinion: Opinion) -> bool:
    """It has quoted all that the reader went by, and its own words say more than a bare sum such as "3 and 2 kids"."""
    evidence, own = opinion.evidence, spans_of(opinion.of(field))
    sources, cited = evidence.sources(field, [opinion.span]), evidence.sources(field, own)
    # The words for "book" explain only what is corrected later on.
    others = [s for c in opinion.claims for s in c.spans if c.do not in ("book", "free") or s.end <= own[0].start]
    passed_over = [each for each in sources if not any(map(each.overlaps, others))]
    if not all(evidence.corrects(Span(each.end, own[0].end)) for each in passed_over):
        return False
    rest = (evidence.original[gap] for span in own for gap in span.without(cited))
    is_read = all(evidence.as_answer(opinion.words(claim), field).complete for claim in opinion.of(field))
    return cited != sources or not is_read or any(len(words.encode()) > _A_JOINT for words in rest)


def _knows_better(field: Field, ours: Details, theirs: Details, opinion: Opinion) -> bool:
    """Whether it may settle what the reader left open, or add an alternative. "Next Friday" is still asked about."""
    if opinion.flawless and ours.wish and values.is_exact(theirs):
        spans = spans_of(opinion.of(field))
        says_more = opinion.evidence.has_unknown(spans) and opinion.evidence.spans_clauses(opinion.of(field)[0].hull)
        return bool(opinion.misread(field)) or says_more or not opinion.evidence.sources(field, spans)
    if not opinion.thorough or ours.wish:
        wish = theirs.wish or Wish()
        return opinion.thorough and bool(wish.windows and (wish.lean != "usual" or wish.near))
    if len(opinion.of(field)) == 1 and set() < {*ours.dates, *ours.times} < {*theirs.dates, *theirs.times}:
        return False  # the quoted words say less alone than in their sentence
    is_one_phrase_with_two_days = len(ours.dates) > 1 and len(opinion.evidence.sources(field, [opinion.span])) == 1
    weeks = {day.isocalendar()[:2] for day in opinion.evidence.whole.dates if day not in ours.dates}
    is_in_its_week = [day.isocalendar()[:2] in weeks for day in theirs.dates] == [True]  # "next Tuesday, and Thursday"
    is_told = opinion.briefing.tells_apart(ours.dates, opinion.words(opinion.of(field)[0]), opinion.meant)
    is_settled = len(theirs.dates) == 1 and is_told
    if opinion.flawless and (
        not is_one_phrase_with_two_days or is_settled or (is_in_its_week and opinion.builtin.bare_weekday)
    ):
        return True
    return opinion.foreign or (not is_one_phrase_with_two_days and opinion.keeps_to(field))


def _with_restaurant(reading: Reading, opinion: Opinion) -> Reading:
    claims = opinion.of("restaurant") if opinion.sound else []
    claims = [claim for claim in claims if claim.details.restaurant] or claims
    claims = claims[:1] + [claim for claim in claims[1:] if not opinion.evidence.is_conditional(claim.hull)]
    name, is_guess = reading.restaurant, "restaurant" in reading.unsure
    is_listed = any(venue.name == name for venue in opinion.evidence.context.listed)
    is_guess |= (opinion.foreign or (opinion.flawless and bool(claims))) and not is_listed
    if not claims:
        if not name or is_listed:
            return reading
        if _is_something_else(name, opinion):
            return _without(reading, "restaurant", opinion)
        has_ours = opinion.evidence.context.restaurant_in_hand or opinion.evidence.context.listed
        says_enough = bool(opinion.all(*FIELDS) or (opinion.flawless and has_ours and opinion.all("ask", *WISHES)))
        is_passed_over = opinion.thorough and says_enough and "restaurant" not in opinion.failed
        doubts = (is_guess, opinion.flawless, bool(opinion.evidence.context.listed))
        if is_passed_over and sum(doubts) > 1:
            return values.with_field(reading, "restaurant", Details())
        return replace(reading, unsure=reading.unsure | {"restaurant"}) if is_passed_over else reading
    model = claims[-1].details
    if name and model.restaurant and _bare(name) == _bare(model.restaurant):
        return _agreed(reading, "restaurant", opinion)
    if not name or (opinion.thorough and (is_guess or _is_something_else(name, opinion))):
        return values.with_field(reading, "restaurant", model)
    return replace(reading, rivals=(*reading.rivals, model)) if model.restaurant else reading


def _is_something_else(name: str, opinion: Opinion) -> bool:
    """Whether the model has another use for the name's words. To leave a name out is not enough."""
    places = opinion.evidence.original.places(name)
    claims = opinion.claims if opinion.thorough else opinion.all("allergy")
    uses = spans_of(claim for claim in claims if claim.do not in _NAMING and opinion.sound)
    return (opinion.foreign and opinion.thorough) or any(use.overlaps(place) for use in uses for place in places)


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold().removeprefix("the ")))
