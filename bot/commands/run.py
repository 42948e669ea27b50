"""`maitre run`: the live bot."""

import logging
import signal
from typing import TYPE_CHECKING, Annotated

import typer

from core.errors import SetupError

if TYPE_CHECKING:
    from bot.settings import Settings

log = logging.getLogger(__name__)

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run(verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Also log each model step.")] = False) -> None:
    """Serve each platform that has tokens, until Ctrl-C or SIGTERM."""
    import asyncio

    from bot import logs
    from bot.settings import load_settings

    settings = load_settings()
    logs.configure(verbose, structured=True, secrets=settings.secrets)
    try:
        asyncio.run(_serve(settings))
    except SetupError:
        raise
    except Exception:
        # Python's own traceback would quote the exception's message, which may hold a guest's text.
        log.critical("stopped by an unexpected error", exc_info=True)
        raise typer.Exit(1) from None


async def _serve(settings: "Settings") -> None:
    import asyncio

    from bot.platforms import ACCOUNTS, NO_TOKENS
    from bot.wiring import serve

    accounts = [account for find in ACCOUNTS.values() if (account := find(settings))]
    if not accounts:
        raise SetupError(NO_TOKENS)
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def on_signal(*_: object) -> None:
        # A second signal ends the process at once. That loses nothing, since all work is stored.
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(stop.set)

    for number in _STOP_SIGNALS:
        try:
            loop.add_signal_handler(number, on_signal)
        except NotImplementedError:  # Windows
            signal.signal(number, on_signal)
    await serve(settings, [account.platform() for account in accounts], stop)
