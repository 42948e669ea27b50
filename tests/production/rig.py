"""`maitre run` as real processes, between a loopback Slack and a scripted model. The benchmarks use this too."""

import asyncio
import atexit
import itertools
import os
import shutil
import sys
import tempfile
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from adapters.storage.database import Database
from tests.fakes.openai_server import OpenAIServer
from tests.fakes.slack_server import SlackServer
from tests.fakes.slack_workspace import APP_TOKEN, BOT_TOKEN

MAITRE = str(Path(sys.executable).with_name("maitre"))
PATIENCE = int(os.environ.get("MAITRE_TEST_PATIENCE", "120"))
"""Seconds, for any one wait."""
VENUE = "Sakura"
TABLES = [f"T{number}" for number in range(1, 41)]

_HOURS = "".join(f'{day} = ["17:00-22:00"]\n' for day in ("mon", "tue", "wed", "thu", "fri", "sat", "sun"))
_TABLES = "".join(f'[[venue.table]]\nname = "{name}"\nseats = 4\n' for name in TABLES)
_VENUE_FILE = f'[[venue]]\nname = "{VENUE}"\ntimezone = "UTC"\nstay_minutes = 90\n[venue.hours]\n{_HOURS}{_TABLES}'


@cache
def _bytecode_folder():
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


class Rig:
    def __init__(self, folder, location, slack, model):
        self.folder, self.location, self.slack, self.model = folder, location, slack, model
        self.processes = []
        self._numbers = itertools.count(1)
        # Whatever the developer has set, nothing here may reach a real service.
        foreign = ("SLACK_", "DISCORD_", "OPENAI_", "MAITRE_")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(foreign)} | model.env
        self.env |= {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN, "SLACK_API_URL": slack.api_url}
        self.env |= {"MAITRE_DB": location, "MAITRE_BATTLE_PAUSE": "0", "NO_PROXY": "127.0.0.1"}
        if self.env.pop("PYTHONDONTWRITEBYTECODE", None):  # or every start would compile the SDKs again
            self.env.setdefault("PYTHONPYCACHEPREFIX", _bytecode_folder())

    @classmethod
    @asynccontextmanager
    async def open(cls, folder, location=None, *, seed=0, venue=True):
        folder.mkdir(exist_ok=True)
        (folder / "venues.toml").write_text(_VENUE_FILE if venue else "")
        async with SlackServer.running(seed) as slack, OpenAIServer() as model:
            rig = cls(folder, location or str(folder / "maitre.db"), slack, model)
            try:
                yield rig
            except BaseException as error:
                error.add_note(f"The bot's log ends:\n{rig.log[-4000:]}")
                raise
            finally:
                for process in rig.processes:
                    await rig.kill(process)

    @property
    def log(self):
        return "".join(file.read_text() for file in sorted(self.folder.glob("*.log")))

    async def spawn(self, *command):
        with (self.folder / f"{next(self._numbers):03}.log").open("w") as log:
            process = await asyncio.create_subprocess_exec(
                *(command or (MAITRE, "run")), cwd=self.folder, env=self.env, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    async def start(self, *command):
        """Spawn a process, and wait until it has connected to Slack."""
        before = self.slack.connections
        process = await self.spawn(*command)
        await self.until(lambda: self.slack.connections > before or process.returncode is not None)
        assert process.returncode is None, "the bot ended as it started"
        return process

    async def kill(self, process):
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()

    async def until(self, condition):
        return await self.slack.until(condition, PATIENCE)

    def database(self):
        return Database.open(self.location, lambda: datetime.now(UTC))
