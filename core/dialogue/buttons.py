"""A button's id is a command, written short. It grants nothing: whoever carries the command out checks who tapped.

Cards stay in a chat for good, so an action's name and the order of its arguments never change.
"""

from collections.abc import Mapping
from dataclasses import replace

from core.dialogue import commands as c
from core.dialogue import host_commands, run_commands, team_commands
from core.dialogue.button_action import STAMPED, Action
from core.dialogue.commands import Command
from core.dialogue.conversation import OpenQuestion
from core.dialogue.scene import Scene
from core.messages import OPENS_FORM, Button, Card, Choice, Style, alias

_ACTIONS = {
    "book": Action(c.StartBooking, ()),
    "change": Action(c.StartChange),
    "cancel": Action(c.StartCancel),
    "notes": Action(c.ShowNotes),
    "coming": Action(c.StillComing, STAMPED),
    "take": Action(c.AnswerOffer, STAMPED, {"take": True}),
    "pass": Action(c.AnswerOffer, STAMPED, {"take": False}),
    "claim": Action(c.ClaimCall),
    "let": Action(c.AnswerVolunteer, STAMPED, {"accept": True}),
    "refuse": Action(c.AnswerVolunteer, STAMPED, {"accept": False}),
    "rang_yes": Action(c.RecordCall, STAMPED, {"result": "booked"}),
    "rang_other": Action(c.RecordCall, STAMPED, {"result": "booked_other_time"}),
    "rang_no": Action(c.RecordCall, STAMPED, {"result": "declined"}),
    **host_commands.BUTTONS,
    **run_commands.BUTTONS,
    **team_commands.BUTTONS,
}
_ANSWERS: dict[str, tuple[Command, ...]] = {"yes": (c.Affirm(),), "drop": (c.Discard(),), "edit": (c.Edit(),)}
_WITH_A_FORM = ("change", "edit")
_PICK = "pick"


def button(command: Command, label: str, style: Style = "plain") -> Button:
    """One that stands by itself, and works for as long as its command makes sense."""
    for name, action in _ACTIONS.items():
        if type(command) is action.command and all(getattr(command, k) == v for k, v in action.fixed.items()):
            arguments = filter(None, (getattr(command, argument) for argument in action.arguments))
            return Button(_id(name, *arguments), label, style)
    raise LookupError(f"no button carries {type(command).__name__}")


def with_options(card: Card, question: OpenQuestion) -> Card:
    """Their ids point into the stored question, since its commands may be too long for an id."""
    names = {commands: name for name, commands in _ANSWERS.items()}
    menus: dict[str, list[Button]] = {"": []}
    for n, option in enumerate(question.options, 1):
        name = names.get(option.commands)
        tap = _id(name, question.token) if name else _id(_PICK, question.token, str(n))
        menus.setdefault(option.menu, []).append(Button(tap, option.label, option.style))
    buttons = (*menus.pop(""), *card.buttons)
    choices = (Choice(label, tuple(options)) for label, options in menus.items())
    return replace(card, buttons=buttons, choices=(*card.choices, *choices))


def token_in(button_id: str) -> str | None:
    """That of the question which the button answers, if it does."""
    name, token, *_ = (*_parts(button_id), "")
    return token if token and (name in _ANSWERS or name == _PICK) else None


def interpret_tap(button_id: str, scene: Scene) -> list[Command]:
    name, *given = _parts(button_id)
    if name in _WITH_A_FORM and given and (values := scene.message.values) is not None:
        return _sent_form(name, given[0], values, scene)
    if token := token_in(button_id):
        return _answer(name, token, given[1:], scene)
    if not (action := _ACTIONS.get(name)) or (action.arguments and not given):
        return [c.Say("outdated")]
    # A stamp that is left out must not pass for typed words, which need none.
    arguments = dict(zip(action.arguments, (*given, ""), strict=False))
    return [action.command(**arguments, **action.fixed)]


def _id(name: str, *arguments: str) -> str:
    return (OPENS_FORM if name in _WITH_A_FORM else "") + ":".join((name, *arguments))


def _parts(button_id: str) -> list[str]:
    """A button whose form could not be opened does what it would without one."""
    return button_id.removeprefix(OPENS_FORM).split(":")


def _sent_form(name: str, subject: str, values: Mapping[str, str], scene: Scene) -> list[Command]:
    """If the card was redrawn while its form was open, what was typed still goes to the draft."""
    send = c.SendForm(dict(values))
    if name == "change":
        return [c.StartChange(subject), send]
    answered = _answer(name, subject, [], scene)
    if isinstance(answered[0], c.Resume):
        return [answered[0], send]
    return (
        [send] if answered == [c.Say("outdated")] and len(scene.conversation.stack) == 1 and scene.draft else answered
    )


def _answer(name: str, token: str, rest: list[str], scene: Scene) -> list[Command]:
    if not token.startswith(alias(scene.user)):
        return [c.Say("not_your_button")]
    question = next((each for each in scene.conversation.stack if each.token == token), None)
    options = {str(n): option.commands for n, option in enumerate(question.options, 1)} if question else {}
    commands = _ANSWERS.get(name) or options.get(":".join(rest))
    return [c.Resume(token), *commands] if question and commands else [c.Say("outdated")]
