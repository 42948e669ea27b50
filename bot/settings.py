"""The operator's settings, from the environment and from `.env` in the current folder."""

import os
import re
import unicodedata
from collections.abc import Mapping
from datetime import timedelta
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from dotenv.parser import parse_stream
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, ValidationError

from adapters.venue_file.spelling import folded, likely, one_of, whole_number, zone
from core.errors import SetupError
from core.options import Options
from core.reading import workflows

ENV_FILE = Path(".env")
_OWN = "MAITRE_"
_DEFAULTS = Options()
_EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")


def _token(token: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[!-~]+", token.get_secret_value()):
        raise ValueError("it holds a space or a character that no token has. Copy it again.")
    return token


def _url(schemes: tuple[str, str], url: str) -> str:
    """The message leaves the value out, since a URL may hold a password."""
    try:
        parts = urlsplit(url)
        sound = parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        sound = False
    if not sound:
        raise ValueError(f"it must be a whole URL that starts with {schemes[0]}:// or {schemes[1]}://.")
    return url


def database_location(text: str) -> str:
    if text.startswith(("postgresql://", "postgres://")):
        address = text.partition("://")[2]
        # The driver would take the rest of such a password for the host or the database, and messages name those.
        if re.search("[@/].*@", address):
            raise ValueError("its user or password holds an @ or a /. Write those as %40 and %2F.")
        return f"postgresql://{address}"
    if "://" in text or "password=" in text:
        raise ValueError("it must be the path of a SQLite file, such as maitre.db, or a postgresql:// URL.")
    return os.path.expanduser(text)  # noqa: PTH111 - Path.expanduser raises on a name such as ~book.db


def _seconds(value: object) -> float:
    text = folded(str(value))
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]+)?", text) or not float(text):
        raise ValueError(f'"{value}" is not a number of seconds above 0, such as 30.')
    return float(text)


def _words(value: object) -> object:
    return [word.strip() for word in re.split("[,、，]", value) if word.strip()] if isinstance(value, str) else value


Token = Annotated[SecretStr, AfterValidator(_token)]
WebUrl = Annotated[str, AfterValidator(partial(_url, ("https", "http")))]
SocketUrl = Annotated[str, AfterValidator(partial(_url, ("wss", "ws")))]
Allowance = Annotated[int, BeforeValidator(partial(whole_number, least=0))]


class Settings(BaseModel):
    """Only `load_settings` reads the environment, so one of these can be made with nothing but its arguments."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    slack_bot_token: Token | None = None
    slack_app_token: Token | None = None
    slack_api_url: WebUrl | None = Field(None, repr=False)
    discord_bot_token: Token | None = None
    discord_api_url: WebUrl | None = Field(None, repr=False)
    discord_gateway_url: SocketUrl | None = Field(None, repr=False)
    openai_api_key: Token | None = None
    openai_base_url: WebUrl | None = Field(None, repr=False)
    openai_model: str = "gpt-6-luna"

    db: Annotated[str, AfterValidator(database_location)] = Field("maitre.db", repr=False)
    venues: Annotated[Path, BeforeValidator(os.path.expanduser)] = Path("venues.toml")
    timezone: Annotated[ZoneInfo, BeforeValidator(zone)] | None = None
    workflow: Annotated[str, AfterValidator(lambda x: one_of(x, workflows.NAMES, "a workflow"))] = _DEFAULTS.workflow
    model_timeout: Annotated[float, BeforeValidator(_seconds)] = 30
    reasoning_effort: Annotated[str, AfterValidator(lambda x: one_of(x, _EFFORTS, "a reasoning effort"))] | None = None
    checker_model: str | None = None
    battle_pause: Annotated[int, BeforeValidator(partial(whole_number, least=0, most=600))] = (
        _DEFAULTS.battle_pause.seconds
    )
    daily_battles: Allowance = _DEFAULTS.daily_battles
    daily_plans: Allowance = _DEFAULTS.daily_plans
    daily_tokens: Allowance = _DEFAULTS.daily_tokens
    blocked_words: Annotated[tuple[str, ...], BeforeValidator(_words)] = _DEFAULTS.blocked_words
    keep_text_hours: Annotated[int, BeforeValidator(partial(whole_number, least=1, most=24 * 3650))] = (
        _DEFAULTS.keep_text // timedelta(hours=1)
    )

    @property
    def has_model(self) -> bool:
        return bool(self.openai_api_key or self.openai_base_url)

    @property
    def venue_file(self) -> Path | None:
        """None only if the default file is absent. One that the operator named must be there, so loading it fails."""
        return self.venues if "venues" in self.model_fields_set or self.venues.exists() else None

    @property
    def secrets(self) -> tuple[str, ...]:
        return tuple(value.get_secret_value() for _, value in self if isinstance(value, SecretStr))

    def options(self) -> Options:
        return Options(
            zone=self.timezone,
            workflow=self.workflow,
            reading_timeout=None if "model_timeout" in self.model_fields_set else _DEFAULTS.reading_timeout,
            battle_pause=timedelta(seconds=self.battle_pause),
            daily_battles=self.daily_battles,
            daily_plans=self.daily_plans,
            daily_tokens=self.daily_tokens,
            blocked_words=self.blocked_words,
            keep_text=timedelta(hours=self.keep_text_hours),
        )


def _name(field: str) -> str:
    return field.upper() if field.startswith(("slack_", "discord_", "openai_")) else _OWN + field.upper()


FIELDS = {_name(field): field for field in Settings.model_fields}
"""By the name that the operator writes."""


def load_settings() -> Settings:
    """The environment wins over the file, and an empty value is no value: `OPENAI_API_KEY= maitre chat` has no key."""
    saved = _read_file(ENV_FILE)
    given = {name: value.strip() for name, value in (saved | dict(os.environ)).items()}
    faults = _misspelt(saved, given)
    try:
        settings = Settings.model_validate({field: given[name] for name, field in FIELDS.items() if given.get(name)})
    except ValidationError as error:
        for each in error.errors():
            name = _name(str(each["loc"][0]))
            source = "the environment" if name in os.environ else ENV_FILE
            faults.append(f"{name} in {source}: {each['msg'].removeprefix('Value error, ')}")
    if faults:
        raise SetupError("\n".join(faults))
    return settings


def _read_file(path: Path) -> dict[str, str]:
    try:
        text = path.read_text("utf-8-sig")
    except (FileNotFoundError, IsADirectoryError):  # a virtual environment may be called .env too
        return {}
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}. Check its owner and permissions.") from None
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8 text. Save it again with that encoding.") from None
    values = {}
    for line in parse_stream(StringIO("\n".join(map(_straighten, text.split("\n"))))):
        if line.error or (line.key and (line.value is None or not re.fullmatch(r"[\w.-]+", line.key))):
            # The line itself is not shown, since it may hold a token. Its number counts from blank lines before it.
            number = line.original.line + line.original.string.removesuffix(line.original.string.lstrip()).count("\n")
            raise SetupError(f"{path}: line {number} cannot be read. Write NAME=value, and close any quotes.")
        if line.key:
            values[line.key.upper()] = line.value or ""
    return values


def _straighten(line: str) -> str:
    """Undo a Japanese keyboard in the name, and a word processor's quotes round the value."""
    match = re.fullmatch(r"([^=＝]*[=＝]?)(.*)", line, re.DOTALL)
    assert match
    name, value = match.groups()
    if re.match(r"\s+#", value):  # the parser would take the comment after an empty value for the value
        value = ""
    return unicodedata.normalize("NFKC", name) + re.sub(r"^\s*[“”＂](.*)[“”＂]", r'"\1"', value)


def _misspelt(saved: Mapping[str, str], given: Mapping[str, str]) -> list[str]:
    """Other programs share the environment, and may share the file, so only some unknown names are faults."""
    faults = []
    own = [name.removeprefix(_OWN) for name in FIELDS if name.startswith(_OWN)]
    for name in given:
        if name in FIELDS or not given[name] or name.startswith(f"{_OWN}TEST_"):
            continue
        source = ENV_FILE if name in saved else "the environment"
        if name.startswith(_OWN):
            close = likely(name.removeprefix(_OWN), own, cutoff=0.7)
            meant = close and _OWN + close
        else:
            meant = likely(name, FIELDS, cutoff=0.8) if name in saved else None
            meant = None if meant and given.get(meant) else meant
        if meant:
            faults.append(f"{name} in {source} is not a setting. Did you mean {meant}?")
        elif name in saved and name.startswith(_OWN):
            faults.append(f"{name} in {source} is not a setting. After {_OWN} may come: {', '.join(own)}.")
    return faults
