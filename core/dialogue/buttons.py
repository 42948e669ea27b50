"""A button's id is a command, written short. It grants nothing: whoever carries the command out checks who tapped.

Cards stay in a chat for good, so an action's name and the order of its arguments never change.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.dialogue import commands as c
from core.dialogue.commands import Command
from core.dialogue.conversation import OpenQuestion
from core.dialogue.scene import Scene
from core.messages import Button, Style, alias

HOST_VERBS = ("approve", "decline", "seat", "done", "noshow", "read", "show")


@dataclass(frozen=True)
class _Action:
    command: type[Command]
    arguments: tuple[str, ...] = ("code",)
    fixed: Mapping[str, object] = field(default_factory=dict)


_STAMPED = ("code", "stamp")
_ACTIONS = {
    "cancel": _Action(c.StartCancel),
    "notes": _Action(c.ShowNotes),
    "coming": _Action(c.StillComing, _STAMPED),
    "take": _Action(c.AnswerOffer, _STAMPED, {"take": True}),
    "pass": _Action(c.AnswerOffer, _STAMPED, {"take": False}),
    "group": _Action(c.OpenGroup),
    "in": _Action(c.JoinGroup),
    "out": _Action(c.LeaveGroup),
    "diet": _Action(c.PickDiet, ("code", "diet")),
    "claim": _Action(c.ClaimCall),
    "let": _Action(c.AnswerVolunteer, _STAMPED, {"accept": True}),
    "refuse": _Action(c.AnswerVolunteer, _STAMPED, {"accept": False}),
    "rang_yes": _Action(c.RecordCall, _STAMPED, {"result": "booked"}),
    "rang_other": _Action(c.RecordCall, _STAMPED, {"result": "booked_other_time"}),
    "rang_no": _Action(c.RecordCall, _STAMPED, {"result": "declined"}),
    "stop": _Action(c.StopRun, ("run",)),
    "bookplan": _Action(c.BookPlan, ("run",)),
    **{f"host_{verb}": _Action(c.HostAction, _STAMPED, {"verb": verb}) for verb in HOST_VERBS},
}
_ANSWERS: dict[str, tuple[Command, ...]] = {"yes": (c.Affirm(),), "drop": (c.Discard(),)}
_PICK = "pick"


def button(command: Command, label: str, style: Style = "plain") -> Button:
    """One that stands by itself, and works for as long as its command makes sense."""
    for name, action in _ACTIONS.items():
        if type(command) is action.command and all(getattr(command, k) == v for k, v in action.fixed.items()):
            arguments = filter(None, (getattr(command, argument) for argument in action.arguments))
            return Button(":".join((name, *arguments)), label, style)
    raise LookupError(f"no button carries {type(command).__name__}")


def option_buttons(question: OpenQuestion) -> tuple[Button, ...]:
    """These point into the stored question, since its commands may be too long for an id."""
    names = {commands: name for name, commands in _ANSWERS.items()}
    return tuple(
        Button(
            f"{names[option.commands]}:{question.token}"
            if option.commands in names
            else f"{_PICK}:{question.token}:{n}",
            option.label,
            option.style,
        )
        for n, option in enumerate(question.options, 1)
    )


def token_in(button_id: str) -> str | None:
    """That of the question which the button answers, if it does."""
    name, token, *_ = (*button_id.split(":"), "")
    return token if token and (name in _ANSWERS or name == _PICK) else None


def interpret_tap(button_id: str, scene: Scene) -> list[Command]:
    name, *given = button_id.split(":")
    if token := token_in(button_id):
        return _answer(name, token, given[1:], scene)
    if not (action := _ACTIONS.get(name)) or not given:
        return [c.Say("outdated")]
    # A stamp that is left out must not pass for typed words, which need none.
    arguments = dict(zip(action.arguments, (*given, ""), strict=False))
    return [action.command(**arguments, **action.fixed)]


def _answer(name: str, token: str, rest: list[str], scene: Scene) -> list[Command]:
    if not token.startswith(alias(scene.user)):
        return [c.Say("not_your_button")]
    question = next((each for each in scene.conversation.stack if each.token == token), None)
    options = {str(n): option.commands for n, option in enumerate(question.options, 1)} if question else {}
    commands = _ANSWERS.get(name) or options.get(":".join(rest))
    return [c.Resume(token), *commands] if question and commands else [c.Say("outdated")]
