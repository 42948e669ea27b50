"""`maitre read`: how a message is understood."""

import json
import sys
from typing import Annotated

import typer

from core.errors import SetupError
from core.reading.workflows import NAMES


def read(
    text: Annotated[list[str] | None, typer.Argument(help="The message.", show_default=False)] = None,
    as_json: Annotated[
        bool,
        typer.Option(
            "--json", help='Answer in JSON. With no TEXT, read lines of {"text", "now", "asked", "stage"} from stdin.'
        ),
    ] = False,
    workflow: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"How a model reads: {', '.join(NAMES)}.")
    ] = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Trace each model step, with its time and tokens.")
    ] = False,
) -> None:
    """Show how a message is understood. Stores nothing."""
    from rich.console import Console

    from bot import logs
    from bot.evaluation.bench import known_workflow, open_bench
    from bot.evaluation.cases import BadLine, Line, parse, validate
    from bot.evaluation.description import describe
    from bot.settings import load_settings

    settings = load_settings()
    logs.configure(verbose, secrets=settings.secrets)
    chosen = known_workflow(workflow or settings.workflow)
    workflow = chosen if settings.has_model else None

    if as_json and not text:
        with open_bench(settings) as bench:
            for number, raw in enumerate(sys.stdin, 1):
                try:
                    answer = bench.read(parse(raw, Line), workflow).summary
                except BadLine as error:
                    answer = {"error": f"Line {number}: {error}."}
                typer.echo(json.dumps(answer, ensure_ascii=False))
        return

    if not (message := " ".join(text or ()).strip()):
        raise SetupError('There is no message to read. Try: maitre read "table for 4 tomorrow at 7pm"')
    try:
        line = validate({"text": message}, Line)
    except BadLine as error:
        raise SetupError(f"The message cannot be read. {error}.") from None
    with open_bench(settings) as bench:
        result = bench.read(line, workflow)
    if as_json:
        typer.echo(json.dumps(result.summary, ensure_ascii=False))
    else:
        Console().print(describe(result, workflow))
