"""Names, languages and time zones. Nice to have: no message waits long for them, and none fails without them."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import dataclass
from time import monotonic

from slack_sdk.web.async_client import AsyncWebClient

from adapters.recent import Recent
from adapters.slack.api import Failed, Refused, sorting_failures
from core.platform import TryLater

log = logging.getLogger(__name__)

_PATIENCE = 0.7  # of the three seconds that Slack allows for an acknowledgement
_KEEP = 3600.0
_KEEP_A_FAILURE = 60.0


@dataclass(frozen=True)
class Person:
    name: str = ""
    locale: str = ""
    zone: str = ""
    is_bot: bool = False


class People:
    def __init__(self, client: AsyncWebClient) -> None:
        self._client = client
        self._known: Recent[tuple[Person, float]] = Recent(5000)
        self._lookups: dict[str, asyncio.Task[None]] = {}
        self._quiet_until = 0.0

    async def find(self, users: Iterable[str]) -> dict[str, Person]:
        """An old answer serves while a new one is fetched, and a slow lookup goes on for the next message's sake."""
        users = list(users)
        for user in users:
            self._refresh(user)
        if awaited := [self._lookups[user] for user in users if user in self._lookups and not self._known.get(user)]:
            await asyncio.wait(awaited, timeout=_PATIENCE)
        return {user: self._last_known(user) for user in users}

    async def close(self) -> None:
        lookups = list(self._lookups.values())
        for lookup in lookups:
            lookup.cancel()
        await asyncio.gather(*lookups, return_exceptions=True)

    def _last_known(self, user: str) -> Person:
        known = self._known.get(user)
        return known[0] if known else Person()

    def _refresh(self, user: str) -> None:
        known, now = self._known.get(user), monotonic()
        if (known and known[1] > now) or user in self._lookups or now < self._quiet_until:
            return
        self._lookups[user] = lookup = asyncio.create_task(self._look_up(user))
        lookup.add_done_callback(lambda _: self._lookups.pop(user))

    async def _look_up(self, user: str) -> None:
        try:
            with sorting_failures():
                found = (await self._client.users_info(user=user, include_locale=True))["user"] or {}
        except TryLater as wait:
            self._quiet_until = monotonic() + wait.seconds
        except (Refused, Failed) as error:
            log.warning("could not look up a Slack user", extra={"user": user, "cause": error.code})
            self._known.put(user, (self._last_known(user), monotonic() + _KEEP_A_FAILURE))
        else:
            profile = found.get("profile", {})
            name = profile.get("display_name") or profile.get("real_name") or found.get("name") or ""
            person = Person(name, found.get("locale") or "", found.get("tz") or "", bool(found.get("is_bot")))
            self._known.put(user, (person, monotonic() + _KEEP))
