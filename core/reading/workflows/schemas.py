"""What a model may answer. Every string is meant to be a quotation from the message; prompts.py explains the fields."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from core.guardrails.override import Safety
from core.reading.reading import Intent

Worker = Literal["date_and_time", "party", "restaurant", "special_requests"]


def _without_labels(schema: dict[str, Any]) -> None:
    """Pydantic's titles only repeat the names, and every request would pay for them."""
    for node in (schema, *schema["properties"].values()):
        node.pop("title", None)
    schema.pop("description", None)


class Schema(BaseModel):
    model_config = ConfigDict(json_schema_extra=_without_labels)


class Triage(Schema):
    safety: Safety
    intent: Intent
    about: str | None


class Where(Schema):
    restaurant: str | None


class When(Schema):
    date: str | None
    time: str | None


class Party(Schema):
    party: str | None


class Requests(Schema):
    allergies: list[str]
    requests: list[str]


class Plan(Triage):
    workers: list[Worker]


# Pydantic puts the last base's fields first, and a model should settle the intent before it quotes.
class Basics(Party, When, Where, Triage):
    pass


class Details(Requests, Party, When, Where):
    pass


class Route(Details, Triage):
    pass
