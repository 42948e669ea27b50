"""Sorts a model's claims into the requests that they make."""

from collections.abc import Sequence
from dataclasses import replace

from core.reading.workflows.briefing import Briefing
from core.reading.workflows.claim import FIELDS, REQUESTS, Claim
from core.reading.workflows.schemas import Verb
from core.reading.workflows.series import as_one_series, with_one_date_singled_out


def tidied(claims: Sequence[Claim], briefing: Briefing) -> list[Claim]:
    """Without the starts that begin no request of their own."""
    claims = with_one_date_singled_out(as_one_series(claims, briefing), briefing)
    return _with_one_change(_with_one_enquiry(_without_echoes(claims)))


def groups_of(claims: Sequence[Claim], briefing: Briefing) -> list[list[Claim]]:
    """A start begins a group. One that is merely repeated, with nothing after it, does not."""
    groups: list[list[Claim]] = [[]]
    for place, claim in enumerate(claims):
        starts = [each for each in groups[-1] if each.do in REQUESTS]
        is_bare = all(later.do in REQUESTS for later in claims[place + 1 : place + 2])
        is_a_start = claim.do in REQUESTS and starts and not (claim == starts[0] and is_bare)
        is_another_answer = claim.do == "phoned" and any(_is_about_another(claim, each) for each in groups[-1])
        if is_a_start or is_another_answer or _follows_an_answer(claim, groups[-1], claims[place:], briefing):
            groups.append([])
        groups[-1].append(claim)
    return groups


def differ(groups: Sequence[Sequence[Claim]]) -> bool:
    """Whether they are tables on a day each that want different things, and so are no series."""
    are_tables = all({"book", "date"} <= {claim.do for claim in group} for group in groups)
    wants = ({(c.do, c.value) for c in group if c.do in ("time", "party", "order")} for group in groups)
    return are_tables and len({frozenset(each) for each in wants if each}) > 1


def _without_echoes(claims: Sequence[Claim]) -> list[Claim]:
    """The "book it" of "yes, book it" asks for no second table."""
    if not any(claim.do == "affirm" for claim in claims) or any(claim.do in FIELDS for claim in claims):
        return list(claims)
    return [replace(claim, do="affirm") if claim.do == "book" else claim for claim in claims]


def _with_one_enquiry(claims: Sequence[Claim]) -> list[Claim]:
    """ "We'd like to come on Saturday. What's free?" is one request."""
    starts = [claim for claim in claims if claim.do in REQUESTS]
    if [claim.do for claim in starts] != ["book", "free"] or starts[0].value:
        return list(claims)
    if any(claim.do in ("date", "restaurant") for claim in claims[claims.index(starts[1]) :]):
        return list(claims)
    verbs: dict[Verb, Verb] = {"book": "free", "free": "chat"}
    return [replace(claim, do=verbs.get(claim.do, claim.do)) for claim in claims]


def _with_one_change(claims: Sequence[Claim]) -> list[Claim]:
    """ "From July on" is one change to a series, though a model may name each booking that it is shown."""
    starts = [claim for claim in claims if claim.do in REQUESTS]
    if len({(claim.do, claim.spans) for claim in starts}) != 1 or not starts[0].details.repeat:
        return list(claims)
    return [claim for claim in claims if claim not in starts[1:]]


def _follows_an_answer(claim: Claim, group: Sequence[Claim], later: Sequence[Claim], briefing: Briefing) -> bool:
    """An answer to the bot, or a restaurant's no, is finished with before the next request is made."""
    if claim.do == "phoned":
        return briefing.changes_a_booking and [each.do for each in group if each.do != "chat"] == ["deny"]
    is_elsewhere = claim.do in ("change", "cancel") and claim.value
    if is_elsewhere and any(each.do == "phoned" and each.booking not in ("", claim.value) for each in group):
        return not any(each.do in REQUESTS for each in group)
    if claim.do == "list" and any(each.do == "phoned" for each in group):
        return not any(each.do in REQUESTS for each in group)
    if claim.do == "book" and briefing.draft and _sets_the_same_field(group, later):
        return briefing.has_a_new_draft
    is_answered = any(each.do == "affirm" or (each.do, each.value) == ("phoned", "full") for each in group)
    is_another_table = is_elsewhere and (briefing.has_a_new_draft or claim.value != briefing.in_hand)
    moves_on = claim.do in ("book", "list") or is_another_table
    return is_answered and bool(moves_on) and not any(each.do in REQUESTS for each in group)


def _sets_the_same_field(edits: Sequence[Claim], later: Sequence[Claim]) -> bool:
    """Then the first value is the draft's and the second another table's, as in "12 and 8"."""
    given = {each.do for each in edits if each.do in FIELDS and not each.details.rejected}
    return not any(each.do in REQUESTS for each in edits) and any(each.do in given for each in later)


def _is_about_another(report: Claim, earlier: Claim) -> bool:
    if earlier.do != "phoned":
        return False
    return report.booking != earlier.booking if report.booking else {report.value, earlier.value} == {"booked", "full"}
