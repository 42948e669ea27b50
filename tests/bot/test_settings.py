import re
from datetime import timedelta
from importlib.resources import files
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.settings import FIELDS, Settings, load_settings
from core.errors import SetupError
from core.options import Options

EXAMPLE = (files("bot") / "env.example").read_text("utf-8")


@pytest.fixture
def read(folder):
    def read(text, encoding="utf-8"):
        (folder / ".env").write_bytes(text.encode(encoding))
        return load_settings()

    return read


@pytest.fixture
def refusal(read):
    def refusal(text, encoding="utf-8"):
        with pytest.raises(SetupError) as caught:
            read(text, encoding)
        return str(caught.value)

    return refusal


def test_with_nothing_set_there_is_no_model_and_no_venue_file(folder):
    settings = load_settings()
    assert (settings.db, settings.has_model, settings.venue_file) == ("maitre.db", False, None)
    assert settings.options() == Options()


def test_settings_reach_the_core(read):
    settings = read(
        "MAITRE_TIMEZONE=Europe/Paris\nMAITRE_DAILY_BATTLES=0\nMAITRE_DAILY_PLANS=2\nMAITRE_DAILY_TOKENS=1,000,000\n"
        "MAITRE_BLOCKED_WORDS=bad word, ばか、あほ,\nMAITRE_KEEP_TEXT_HOURS=5\n"
    )
    assert settings.options() == Options(
        zone=ZoneInfo("Europe/Paris"),
        daily_battles=0,
        daily_plans=2,
        daily_tokens=1_000_000,
        blocked_words=("bad word", "ばか", "あほ"),
        keep_text=timedelta(hours=5),
    )


@pytest.mark.parametrize("line", ["OPENAI_API_KEY=k", "OPENAI_BASE_URL=http://127.0.0.1:1/v1"])
def test_a_key_or_a_base_url_turns_the_model_on(read, line):
    assert read(line).has_model


def test_the_environment_wins_even_when_it_is_empty(read, monkeypatch):
    monkeypatch.setenv("MAITRE_DB", "other.db")
    monkeypatch.setenv("OPENAI_API_KEY", "")
    settings = read("MAITRE_DB=saved.db\nOPENAI_API_KEY=k")
    assert (settings.db, settings.has_model) == ("other.db", False)


@pytest.mark.parametrize("empty", ["", " ", '""', "  # fill this in"])
def test_empty_values_are_unset(read, empty):
    settings = read("".join(f"{name}={empty}\n" for name in FIELDS))
    assert settings == Settings()


def test_a_venue_file_that_was_named_is_wanted_even_if_missing(read, folder):
    assert read("MAITRE_VENUES=venues.toml").venue_file == Path("venues.toml")
    assert read("").venue_file is None
    (folder / "venues.toml").touch()
    assert read("").venue_file == Path("venues.toml")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffMAITRE_DAILY_PLANS=12\r\n",
        "export MAITRE_DAILY_PLANS = '12'  # plenty",
        "＃ 設定\n　ＭＡＩＴＲＥ_DAILY_PLANS＝１２　",
        "MAITRE_DAILY_PLANS=“12”",
        "maitre_daily_plans=12",
    ],
)
def test_the_file_reads_the_same_however_it_was_saved(read, saved):
    assert read(saved).daily_plans == 12


def test_a_password_is_taken_literally(read):
    assert read("MAITRE_DB=postgres://u:a${HOME}b=c@db/book").db == "postgresql://u:a${HOME}b=c@db/book"


def test_a_virtual_environment_called_env_is_not_mistaken_for_the_file(folder):
    (folder / ".env").mkdir()
    assert load_settings() == Settings()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("MAITRE_TIMZONE=Asia/Tokyo", "MAITRE_TIMZONE in .env is not a setting. Did you mean MAITRE_TIMEZONE?"),
        ("MAITRE_VENUE=v.toml", "Did you mean MAITRE_VENUES?"),
        ("MAITRE_DATABASE=x.db", "MAITRE_DATABASE in .env is not a setting. After MAITRE_ may come: DB, VENUES, "),
        ("DISCORD_TOKEN=x", "Did you mean DISCORD_BOT_TOKEN?"),
        ("OPENAI_KEY=x", "Did you mean OPENAI_API_KEY?"),
        ("MAITRE_TIMEZONE=Europe/Pariss", 'Did you mean "Europe/Paris"?'),
        ("MAITRE_WORKFLOW=routng", 'MAITRE_WORKFLOW in .env: "routng" is not a workflow. Did you mean "routing"?'),
        ("MAITRE_REASONING_EFFORT=hihg", 'Did you mean "high"?'),
        ("MAITRE_DAILY_PLANS=lots", '"lots" is not a whole number'),
        ("MAITRE_DAILY_PLANS=-1", "The least is 0"),
        ("MAITRE_MODEL_TIMEOUT=0", "seconds above 0"),
        ("MAITRE_MODEL_TIMEOUT=nan", "seconds above 0"),
        ("MAITRE_DB=sqlite:///maitre.db", "the path of a SQLite file"),
        ("OPENAI_BASE_URL=localhost:11434/v1", "starts with https:// or http://"),
        ("DISCORD_GATEWAY_URL=https://127.0.0.1", "starts with wss:// or ws://"),
    ],
)
def test_a_fault_names_the_setting_and_the_mend(refusal, line, message):
    assert message in refusal(line)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("SLACK_BOT_TOKEN=xoxb hunter2", "Copy it again"),
        ("MAITRE_DB=mysql://ann:hunter2@db/book", "MAITRE_DB in .env"),
        ("MAITRE_DB=postgresql://ann:a@hunter2@db/book", "%40"),
        ("MAITRE_DB=postgresql://ann:a/hunter2@db/book", "%2F"),
        ("OPENAI_BASE_URL=http://ann:hunter2@host:port/", "OPENAI_BASE_URL in .env"),
        ('\n\nSLACK_BOT_TOKEN="hunter2', "line 3 cannot be read"),
        ("SLACK_BOT_TOKEN=\nxoxb-hunter2", "line 2 cannot be read"),
        ("SLACK_BOT_TOKEN: hunter2", "line 1 cannot be read"),
    ],
)
def test_a_fault_in_a_secret_does_not_show_it(refusal, line, message):
    said = refusal(line)
    assert message in said
    assert "hunter2" not in said


def test_printing_the_settings_shows_no_secret(read):
    assert "hunter2" not in repr(read("OPENAI_API_KEY=hunter2\nMAITRE_DB=postgresql://ann:hunter2@db/book"))


def test_a_file_in_another_encoding_is_refused_by_name(refusal):
    assert "is not UTF-8" in refusal("MAITRE_DB=x", "utf-16")


def test_other_programs_names_are_left_alone(read, monkeypatch):
    for name in ("MAITRE_SERVICE_HOST", "MAITRE_PORT", "MAITRE_TEST_POSTGRES", "SLACK_API_TOKEN", "DISCORD_TOKEN"):
        monkeypatch.setenv(name, "x")
    assert read("POSTGRES_PASSWORD=x\nSLACK_SIGNING_SECRET=x\nOPENAI_ORG_ID=x") == Settings()


def test_a_misspelt_name_in_the_environment_is_caught_too(refusal, monkeypatch):
    monkeypatch.setenv("MAITRE_VENEUS", "v.toml")
    assert refusal("") == "MAITRE_VENEUS in the environment is not a setting. Did you mean MAITRE_VENUES?"


def test_the_example_sets_nothing_and_shows_every_setting_with_its_default(read):
    assert read(EXAMPLE) == Settings()
    assert set(re.findall(r"(?m)^(?:# )?([A-Z_]+)=", EXAMPLE)) == set(FIELDS)
    shown = read(re.sub(r"(?m)^# (?=[A-Z_]+=)", "", EXAMPLE))
    defaults = {field: value for field, value in Settings() if value}
    assert {field: getattr(shown, field) for field in defaults} == defaults


def test_a_battle_pauses_for_15_seconds_unless_told_otherwise():
    assert Settings().options().battle_pause.total_seconds() == 15
    assert Settings(battle_pause="0").options().battle_pause.total_seconds() == 0
    with pytest.raises(ValueError, match="600"):
        Settings(battle_pause="601")
