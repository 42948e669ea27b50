"""What the adapter keeps in `Incoming.via`."""

import json
from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class Origin:
    """Who wrote, and where they were looking. It is stored, so a field that is added later needs a default."""

    user: str
    thread: str = ""
    """Empty at the top level, even for a mention whose answers will start a thread."""
    response_url: str = ""
    """Comes with commands and taps."""
    home: str = ""
    """Their DM, if they were looking at the Home tab beside it."""

    def as_via(self) -> str:
        return json.dumps({name: value for name, value in asdict(self).items() if value})

    @classmethod
    def from_via(cls, via: str) -> "Origin | None":
        return cls(**json.loads(via)) if via else None


def is_direct(channel: str) -> bool:
    return channel.startswith("D")
