"""How to answer a message. It travels through the database, so any process can do the answering."""

import json
from dataclasses import asdict, dataclass, fields


@dataclass(frozen=True)
class Via:
    user: str = ""
    message: int = 0
    """The message to reply to, where there is no thread."""
    token: str = ""
    """An interaction's, which is good for 15 minutes."""
    thinking: bool = False
    """The interaction shows "thinking..." until it is answered."""
    direct: bool = False
    """It came in a DM."""

    def dump(self) -> str:
        return json.dumps({name: value for name, value in asdict(self).items() if value}, separators=(",", ":"))

    @classmethod
    def load(cls, text: str) -> "Via":
        stored = json.loads(text or "{}")
        return cls(**{field.name: stored[field.name] for field in fields(cls) if field.name in stored})
