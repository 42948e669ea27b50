"""A change that a colleague has asked for. Only the owner can take it up, and it is read back like any other."""

from dataclasses import replace

from core.dialogue import commands as c
from core.dialogue.scene import Scene
from core.reading.builtin import read
from core.reading.message import Message
from core.reading.reading import Details, Reading
from core.reading.topics import holds
from core.reading.workflows import values

_HALF_A_DAY = 12 * 60


def suggested(reading: Reading, scene: Scene) -> c.SuggestChange | None:
    """ "I'm in, and so is Bo" asks for no table of their own. It takes an open dinner for them to join."""
    is_a_guest = (scene.others_drafting or scene.others_here) and not (scene.own or scene.frame or scene.poll)
    if not is_a_guest or any(booking.group for booking in scene.others_here):
        return None
    reading = _with_the_time_proposed(reading, scene)
    joins = "in" in reading.acts or reading.party_change or (reading.intent == "modify" and reading.gives_values)
    counts = scene.others_drafting and reading.party_size and not reading.stated  # "we're 7, with me"
    names_only_a_time = reading.times and not (reading.stated or reading.dates or reading.party_size or reading.unsure)
    asks = reading.wish or reading.has_question_mark or holds(reading.text, "cue.propose")
    proposes = "instead" in reading.hints or (names_only_a_time and asks and reading.complete)
    has_another_idea = proposes and reading.gives_values and not reading.is_whole_request
    joins = joins or bool(has_another_idea and not reading.restaurant)
    wants_their_own = reading.intent != "modify" and not has_another_idea and (reading.dates or reading.times)
    details = replace(reading.details, restaurant=None, guest_name=None, rivals=())
    is_counted = holds(reading.text, "link.one_of_them")
    if reading.has_allergy and (is_counted or any(b.party_size == details.party_size for b in scene.others_here)):
        details = replace(values.with_field(details, "party_size", Details()), either=None)  # "I'm one of the four"
    details = _without_asides(details, reading.text, overheard=scene.hearing == "bystander")
    if reading.has_allergy and holds(reading.text, "link.count_me_in") and not is_counted:
        return c.SuggestChange(Details(party_change=1))
    if scene.hearing == "bystander":
        return c.SuggestChange(details) if details.gives_values else None
    if not (joins or counts) or wants_their_own or scene.hearing != "always":
        return None
    if reading.has_allergy and not details.gives_values:
        return None  # they are most likely counted already, and only giving that
    return c.SuggestChange(details if details.gives_values else Details(party_change=1))


def _with_the_time_proposed(reading: Reading, scene: Scene) -> Reading:
    """ "My train is at 9:30. Could we do 7?" gives its reasons first, and then the time that it asks for."""
    message = Message(reading.text, scene.context())
    last = "".join(message.quote(each.start, each.stop) for each in message.sentences()[1:][-1:])
    proposal = read(last, scene.context()) if last.endswith(("?", "？")) else Reading()
    return replace(values.with_field(reading, "time", proposal), either=None) if proposal.times else reading


def _without_asides(details: Details, text: str, *, overheard: bool) -> Details:
    """A time in passing counts only if nothing else is asked. Among colleagues, a bare number is an hour."""
    for field in details.unsure - {"party_size"}:
        rest = values.with_field(details, field, Details())
        details = rest if rest.gives_values else replace(details, unsure=details.unsure - {field})
    is_about_time = overheard or details.times or details.wish or holds(text, "value.time")
    if 0 < (hour := details.party_size or 0) < 12 and is_about_time and not holds(text, "value.party"):
        as_an_hour = Details(times=(hour * 60 + _HALF_A_DAY, hour * 60))
        details = replace(values.with_field(details, "time", as_an_hour), party_size=None, either=None)
    return details


def proposed(scene: Scene) -> Details | None:
    """ "7 is tight, how about 8?" names the time that the table has, too."""
    if not scene.suggestion or not (table := scene.table):
        return None
    details = scene.suggestion.details
    if table.minute in details.times and details.time_choice:
        others = tuple(time for time in details.times if (time - (table.minute or 0)) % _HALF_A_DAY)
        details = replace(details, times=others, time_choice=len({time % _HALF_A_DAY for time in others}) > 1)
    return replace(details, dates=tuple(day for day in details.dates if day != table.day) or details.dates)


def with_suggestion(reading: Reading, scene: Scene) -> Reading:
    """ "Do as Kim says". So is a typed yes, or a wish for a change that names none. Confirm books what it shows."""
    has_its_own = replace(reading, guest_name=None).gives_values
    if not (scene.suggestion and (details := proposed(scene))) or has_its_own or "no" in reading.acts:
        return reading
    is_a_yes = "yes" in reading.acts or (holds(reading.text, "act.yes") and not (reading.questions or reading.stated))
    is_a_yes &= not (scene.suggestion.overheard and scene.top)
    agrees = (not scene.top or scene.draft) and not reading.notes and (is_a_yes or reading.intent == "modify")
    refers = holds(reading.text, "link.as_they_say")
    if not (agrees or refers) or reading.intent == "cancel":
        return reading
    unread = tuple(each for each in reading.unread if each.kind == "wish" and not refers)
    taken_up = replace(reading, **vars(details), intent="modify", stated=True, names_booking=False)
    return replace(taken_up, unread=unread, acts=reading.acts - {"yes"}, hints=reading.hints | {"new_day"})
