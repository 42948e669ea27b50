"""The core's side of `Views`, for an adapter that is tested alone."""

import asyncio

from core.messages import Form, FormField

FORM = Form(
    "form:sent",
    "Change your booking at a restaurant with a very long name",
    (
        FormField("day", "Day", "2027-03-06", kind="date"),
        FormField(
            "time", "Time", "1140", options=tuple((str(m), f"{m // 60}:{m % 60:02}") for m in range(1020, 1395, 15))
        ),
        FormField("area", "Area", required=False, options=(("", "Anywhere"), ("terrace", "Terrace"))),
        FormField("name", "Name", "Ann & <Bob>", hint="As it should be on the table. " * 9),
        FormField("notes", "Notes", "no nuts", required=False, kind="paragraph"),
    ),
    "Check",
)


class FixedViews:
    def __init__(self):
        self.cards = []
        self.found = []
        self.answering = asyncio.Event()
        self.answering.set()

    async def form(self, tap):
        await self.answering.wait()
        return FORM

    async def home(self, visit):
        return self.cards

    async def completions(self, typed):
        await self.answering.wait()
        return self.found
