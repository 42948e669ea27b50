"""`maitre eval`: how well the configured set-up reads labelled messages and conversations."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from core.errors import SetupError
from core.reading.workflows import NAMES
from core.track_record import TrackRecord


def eval(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE",
            help='JSON lines of {"text", "expect"} or {"turns", "expect"}. The default is a small packaged set.',
            show_default=False,
        ),
    ] = None,
    workflow: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=f"{', '.join(NAMES)}, or all. Repeat it, or use commas, to compare several."),
    ] = None,
    model_only: Annotated[
        bool, typer.Option("--model-only", help="Bypass the built-in reader, so that the model reads every message.")
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="List the misses, and trace each model step.")
    ] = False,
) -> None:
    """Score the reading of labelled messages and whole conversations."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from bot import logs
    from bot.evaluation import conversations as whole
    from bot.evaluation.bench import known_workflow, open_bench
    from bot.evaluation.cases import load
    from bot.evaluation.description import printable
    from bot.evaluation.score import Score, compare
    from bot.settings import load_settings

    settings = load_settings()
    logs.configure(verbose, secrets=settings.secrets)
    names = [name for given in workflow or [settings.workflow] for name in given.split(",")]
    workflows = list(dict.fromkeys(NAMES if "all" in names else map(known_workflow, names)))
    if not settings.has_model and (workflow or model_only):
        raise SetupError("There is no model to measure. Set OPENAI_API_KEY, or OPENAI_BASE_URL and OPENAI_MODEL.")
    cases, conversations = load(files or ())
    if model_only and files and conversations:
        raise SetupError(
            "--model-only scores single messages. In a conversation, the built-in reader always goes first."
        )
    # The built-in reader's column costs nothing, and shows what a model adds.
    setups: list[str | None] = [*[None] * (not model_only), *workflows * settings.has_model]

    scores = [Score(setup or "built-in") for setup in setups]
    aside = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    played: dict[str, list[whole.Played]] = {score.name: [] for score in scores}
    with Progress(*columns, console=aside) as progress:
        with open_bench(settings) as bench:
            for setup, score in zip(setups, scores, strict=True) if cases else ():
                bench.start_afresh()
                for case in progress.track(cases, description=score.name):
                    misses = score.add(case, bench.read(case, setup, model_only=model_only), model_only=model_only)
                    if misses and verbose:
                        aside.print(printable(f"miss ({score.name}): {case.text} | {'; '.join(misses)}"))
        for setup, name in zip(setups, played, strict=True) if conversations and not model_only else ():
            record = TrackRecord()
            for conversation in progress.track(conversations, description=f"{name}, conversations"):
                result = asyncio.run(whole.play(conversation, settings, setup, record, with_venues=bool(files)))
                played[name].append(result)
                if result.ending != "right" and verbose:
                    turns = " / ".join(turn.text for turn in conversation.turns)
                    aside.print(printable(f"{result.ending} ({name}): {turns} | booked {result.booked or 'nothing'}"))

    reader = f"{settings.openai_model} {'alone' if model_only else 'after the built-in reader'}"
    reader = reader if settings.has_model else "the built-in reader (no model)"
    tables = {f"{len(cases):,} messages": compare(scores)} if cases else {}
    if any(played.values()):
        tables[f"{len(conversations):,} conversations"] = whole.compare(played)
    for what, table in tables.items():
        typer.echo(f"{what}, read by {reader}.")
        Console(width=Console(width=1000).measure(table).maximum).print(table)  # a narrow window must not cut figures
