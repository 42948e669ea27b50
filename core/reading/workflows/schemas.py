"""What a model may answer: commands, each with the words that support it. prompts.py explains them."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from core.guardrails.override import Safety

Start = Literal["book", "change", "cancel", "list", "free", "battle", "plan", "off_topic"]
Answer = Literal["choose", "affirm", "deny", "discard"]
Talk = Literal[Answer, "ask", "staff", "late", "phoned", "waitlist", "usual", "forget", "chat"]
WhereVerb = Literal["restaurant", "name"]
WhenVerb = Literal["date", "time"]
NoteVerb = Literal["allergy", "order", "note", "remove_note"]
Verb = Literal[Start, WhereVerb, WhenVerb, "party", NoteVerb, Talk]

Language = Literal["en", "ja", "other"]
Worker = Literal["date_and_time", "party", "restaurant", "special_requests"]


def _without_labels(schema: dict[str, Any]) -> None:
    """Pydantic's titles only repeat the names, and every request would pay for them."""
    for node in (schema, *schema["properties"].values()):
        node.pop("title", None)
    schema.pop("description", None)


class Schema(BaseModel):
    model_config = ConfigDict(json_schema_extra=_without_labels)


class Command(Schema):
    """The words come first, so that a model has copied them before it says what they mean."""

    words: str
    do: Verb
    value: str | None


class Verdicts(Schema):
    safety: Safety
    language: Language


class Route(Verdicts):
    commands: list[Command]


# A step that has one job is offered only the commands of that job.
class IntentCommand(Command):
    do: Literal[Start, Talk]


class DetailCommand(Command):
    do: Literal[WhereVerb, WhenVerb, "party", NoteVerb]


class BasicCommand(Command):
    do: Literal[Start, WhereVerb, WhenVerb, "party", Talk]


class WhereCommand(Command):
    do: WhereVerb


class WhenCommand(Command):
    do: WhenVerb


class PartyCommand(Command):
    do: Literal["party"]


class NoteCommand(Command):
    do: NoteVerb


class Triage(Verdicts):
    commands: list[IntentCommand]


class Plan(Triage):
    workers: list[Worker]


class Basics(Verdicts):
    commands: list[BasicCommand]


class Details(Schema):
    commands: list[DetailCommand]


class Where(Schema):
    commands: list[WhereCommand]


class When(Schema):
    commands: list[WhenCommand]


class Party(Schema):
    commands: list[PartyCommand]


class Requests(Schema):
    commands: list[NoteCommand]


def verbs_of(shape: type[Schema]) -> list[str]:
    """The commands that an answer of this shape may hold."""
    (command,) = shape.model_json_schema()["$defs"].values()
    verbs: list[str] = command["properties"]["do"].get("enum") or [command["properties"]["do"]["const"]]
    return verbs
