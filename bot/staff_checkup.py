"""The part of `maitre doctor` that asks whether a venue's staff would hear from the bot. It posts nothing."""

from collections.abc import AsyncIterator
from dataclasses import replace

from bot.platforms import ACCOUNTS
from bot.settings import Settings
from core.book.venue import Venue
from core.checkup import Finding
from core.errors import SetupError


async def check(settings: Settings, venue: Venue) -> AsyncIterator[Finding]:
    """One broken way to the staff is a warning. Having none is a failure."""
    channel: Finding | None = None
    people: dict[str, Finding] = {}
    for platform in dict.fromkeys(_platform(address) for address in (venue.staff_channel, *venue.staff) if address):
        theirs = [user for user in venue.staff if _platform(user) == platform]
        channels = [venue.staff_channel] if venue.staff_channel and _platform(venue.staff_channel) == platform else []
        findings = await _probe(settings, platform, channels, theirs)
        channel = findings[0] if channels else channel
        people |= dict(zip(theirs, findings[len(channels) :], strict=True))

    ways = [finding for finding in (channel, *people.values()) if finding]
    # Terminal ids are there for `maitre chat`, and are no fault beside real ones.
    shown = [channel, *(finding for user, finding in people.items() if _platform(user) in ACCOUNTS)]
    for finding in dict.fromkeys(filter(None, shown)):
        yield replace(finding, state="ok" if finding.state == "ok" else "warning", what=f"{venue.name}: {finding.what}")

    if all(way.state == "failed" for way in ways):
        problem = (
            f"No staff of {venue.name} can be reached, so nobody hears of late guests, allergies or large parties."
        )
        yield Finding("failed", problem, 'Set staff or staff_channel, such as staff = ["slack:U024BE7LH"].')
    elif venue.approve_from and venue.staff and all(person.state == "failed" for person in people.values()):
        problem = f"{venue.name} has approve_from, but none of its staff can be reached, so nobody can approve."
        yield Finding("failed", problem, 'Add staff, such as staff = ["slack:U024BE7LH"].')


async def _probe(settings: Settings, platform: str, channels: list[str], users: list[str]) -> list[Finding]:
    """A finding for each channel, then for each user."""
    try:
        account = ACCOUNTS[platform](settings) if platform in ACCOUNTS else None
    except SetupError:  # reported with the tokens
        account = None
    if account:
        return await account.reach(_ids(channels), _ids(users))
    fix = "Set that platform's token, or use ids from a platform that has one."
    return [Finding("failed", f"`maitre run` would not serve {address}.", fix) for address in (*channels, *users)]


def _platform(address: str) -> str:
    return address.partition(":")[0]


def _ids(addresses: list[str]) -> list[str]:
    return [address.partition(":")[2] for address in addresses]
