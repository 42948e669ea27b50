"""`maitre doctor`."""

from collections import Counter

import typer

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}


def doctor() -> None:
    """Check the venue file, database, tokens and model. Each fault comes with its fix."""
    import asyncio

    states = asyncio.run(_report())
    failed, warnings = states["failed"], states["warning"]
    verdict = f"{failed} to fix before `maitre run`" if failed else "Ready for `maitre run`"
    typer.echo(f"\n{verdict}, with {warnings} warning{'s' * (warnings != 1)}." if warnings else f"\n{verdict}.")
    raise typer.Exit(1 if failed else 0)


async def _report() -> Counter[str]:
    from bot import logs
    from bot.checkup import examine
    from bot.settings import load_settings

    settings = load_settings()
    logs.configure(secrets=settings.secrets)
    states: Counter[str] = Counter()
    async for finding in examine(settings):
        states[finding.state] += 1
        label = typer.style(f"{finding.state:<9}", fg=_COLOURS[finding.state])
        text = logs.scrub(f"{finding.what}\n{finding.fix}".strip(), settings.secrets)
        typer.echo(label + text.replace("\n", "\n" + " " * 9))
    return states
