"""`maitre init`: the two files that a live bot needs, and the way to its tokens."""

from importlib.resources import files
from pathlib import Path

import typer

from core.errors import SetupError

_STEPS = """
Describe your restaurant in {venues}, and set up Slack, Discord or both.

Slack
  1. Create the app from this link, which fills in its manifest:

{manifest_link}

  2. Basic Information > App-Level Tokens: generate one with the scope connections:write.
     Put it in .env as SLACK_APP_TOKEN.
  3. OAuth & Permissions: install the app. Put the Bot User OAuth Token in .env as SLACK_BOT_TOKEN.
  4. In each channel where it should work, type: /invite @Maitre

Discord
  1. Create an application at https://discord.com/developers/applications
  2. Installation: set Install Link to None. Bot: turn on Message Content Intent, and turn off Public Bot.
     Then Reset Token, and put it in .env as DISCORD_BOT_TOKEN.
  3. Open this link, with the Application ID from General Information in place of APPLICATION_ID.
     `maitre doctor` prints the finished link once the token is set.

{invite_link}

Battles and plans need a model: set OPENAI_API_KEY or OPENAI_BASE_URL in .env. Booking needs none.

Check it all with `maitre doctor`, then start the bot with `maitre run`."""


def init() -> None:
    """Write a venue file and .env, and show the way to the tokens."""
    from adapters.discord.invite import invite_link
    from adapters.slack.manifest import manifest_link
    from adapters.venue_file import sample_text
    from bot.settings import ENV_FILE, load_settings

    venues = load_settings().venues
    _write_new(venues, sample_text(), 0o666)
    _write_new(ENV_FILE, (files("bot") / "env.example").read_text("utf-8"), 0o600)
    typer.echo(_STEPS.format(venues=venues, manifest_link=manifest_link(), invite_link=invite_link("APPLICATION_ID")))


def _write_new(path: Path, text: str, mode: int) -> None:
    try:
        path.touch(mode, exist_ok=False)
        path.write_text(text, "utf-8")
    except FileExistsError:
        typer.echo(f"Kept {path}, which is there already.")
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}. Use a folder that exists and is yours.") from None
    else:
        typer.echo(f"Wrote {path}.")
