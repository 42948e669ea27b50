"""`maitre report`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from core.errors import SetupError

if TYPE_CHECKING:
    from core.book.report import Report


def report(
    period: Annotated[
        list[str] | None,
        typer.Argument(help="Such as: last week, March, 2030-03-01 to 2030-03-15. By default, the last 30 days."),
    ] = None,
    venue: Annotated[str | None, typer.Option(metavar="NAME", help="Only this one.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each venue.")] = False,
) -> None:
    """Print covers, the no-show rate and the busiest hours."""
    import asyncio

    from adapters.storage.snapshot import read_snapshot
    from bot.settings import load_settings
    from bot.wiring import load_directory, real_clock
    from core.book.report import report_on
    from core.catalogue import catalogue
    from core.flows.period import read_period
    from core.replies.report import report_card

    settings, now = load_settings(), real_clock()
    directory = load_directory(settings)
    if not directory.venues:
        raise SetupError(catalogue("en")("import.no_venues"))
    if (named := directory.find(venue)) is None and venue:
        say = catalogue(directory.venues[0].language)
        raise SetupError(say("import.no_such_venue", name=venue, venues=say.listing(v.name for v in directory.venues)))
    bookings = asyncio.run(read_snapshot(settings.db, lambda book: book.bookings() if book.connection else []))
    shown = []
    for each in [named] if named else directory.venues:
        say, order = catalogue(each.language), "month_first" if each.language == "ja" else each.date_order
        if not (days := read_period(" ".join(period or ()), now.astimezone(each.zone).date(), order)):
            raise SetupError(say("report.which_period"))
        figures = report_on(each, *days, bookings, now)
        shown.append(_json(figures) if as_json else report_card(say, figures).plain())
    typer.echo(("\n" if as_json else "\n\n").join(shown))


def _json(report: "Report") -> str:
    figures = {
        "restaurant": report.venue,
        "from": report.first.isoformat(),
        "to": report.last.isoformat(),
        "covers": report.covers,
        "parties": report.bookings,
        "walk_ins": report.walk_ins,
        "cancelled": report.cancelled,
        "no_shows": report.no_shows,
        "no_show_rate": report.no_show_rate,
        "covers_by_hour": {f"{hour:02}:00": covers for hour, covers in report.covers_by_hour.items()},
    }
    return json.dumps(figures, ensure_ascii=False)
