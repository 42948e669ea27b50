"""`maitre chat`: the bot in the terminal."""

from typing import Annotated

import typer

from core.reading.workflows import NAMES


def chat(
    json: Annotated[bool, typer.Option("--json", help="Read and write JSON lines, for scripts.")] = False,
    workflow: Annotated[
        str | None, typer.Option(help=f"How a model reads a message: {', '.join(NAMES)}.", metavar="NAME")
    ] = None,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Trace each model step on stderr.")] = False,
) -> None:
    """Talk to the bot here. With no venue file, it opens on a sample venue."""
    import asyncio

    from bot import logs
    from bot.settings import load_settings

    settings = load_settings()
    if workflow is not None:
        if workflow not in NAMES:
            raise typer.BadParameter(f"choose one of {', '.join(NAMES)}.", param_hint="--workflow")
        settings = settings.model_copy(update={"workflow": workflow})
    logs.configure(verbose, secrets=settings.secrets)
    if json:
        from bot.chat.script import play

        play(settings)
    else:
        from bot.chat.person import talk

        asyncio.run(talk(settings))
