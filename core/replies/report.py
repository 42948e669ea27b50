"""A venue's figures as a card, with a chart of its hours."""

from collections import Counter
from datetime import date, timedelta

from core.book.report import Report
from core.catalogue import Catalogue, clock_time
from core.messages import Card, Section
from core.pictures import BarChart, Picture

_LONGEST_BAR = 16


def days_text(say: Catalogue, first: date, last: date) -> str:
    if first == last:
        return say.day(first, year=True)
    return say("report.days", first=say.day(first, year=True), last=say.day(last, year=True))


def report_card(say: Catalogue, report: Report) -> Card:
    title = say("report.title", venue=report.venue, days=days_text(say, report.first, report.last))
    if not (report.bookings or report.no_shows or report.cancelled):
        return Card(say("report.empty"), title)
    rate = report.no_show_rate
    no_shows = say("report.rate", rate=f"{rate or 0:.1%}", no_shows=report.no_shows, due=report.due)
    hours = [say("report.peak", when=clock_time(hour * 60), count=covers) for hour, covers in report.busiest_hours]
    facts = {
        "covers": f"{report.covers:,}",
        "bookings": f"{report.bookings:,}",
        "walk_ins": f"{report.walk_ins:,}" if report.walk_ins else "",
        "cancelled": f"{report.cancelled:,}",
        "no_show_rate": say("report.none_due") if rate is None else no_shows,
        "busiest_hours": say.listing(hours),
        "busiest_day": _busiest_weekday(say, report),
    }
    shown = tuple((say(f"report.{name}"), value) for name, value in facts.items() if value)
    if not report.covers:
        return Card(title=title, facts=shown)
    bars = tuple((clock_time(hour * 60), covers) for hour, covers in report.covers_by_hour.items())
    heading = say("report.by_hour")
    return Card(
        title=title,
        facts=shown,
        sections=(Section(heading, _text_chart(bars), fixed_width=True),),
        picture=Picture("report.png", heading, BarChart(say("report.chart", title=title), bars)),
    )


def _busiest_weekday(say: Catalogue, report: Report) -> str:
    if len(report.covers_by_weekday) < 2:
        return ""
    ((weekday, covers),) = Counter(report.covers_by_weekday).most_common(1)
    day = report.first + timedelta(days=(weekday - report.first.weekday()) % 7)
    return say("report.peak", when=say("report.weekday", day=say.weekday(day)), count=covers)


def _text_chart(bars: tuple[tuple[str, int], ...]) -> str:
    most = max(covers for _, covers in bars)
    return "\n".join(f"{hour} {'█' * max(1, round(covers / most * _LONGEST_BAR))} {covers:,}" for hour, covers in bars)
