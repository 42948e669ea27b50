"""Whether a message is the bot's business. A model may decide that only where the built-in reader could not."""

from core.reading.context import Context
from core.reading.reading import Reading


def plainly_booking(builtin: Reading, context: Context) -> bool:
    """Whether the reader found too much of a booking for any verdict of a model to set it aside."""
    if builtin.has_allergy:
        return True
    if builtin.stated:
        return builtin.intent not in ("question", "battle", "plan", "help", "off_topic")
    return any(
        (
            answers(builtin, context),
            builtin.code,
            builtin.party_size and (builtin.dates or builtin.times),
            builtin.gives_details and context.stage != "opening" and builtin.acts & {"yes", "no"},
            any(venue.name == builtin.restaurant for venue in context.listed) and (builtin.dates or builtin.times),
        )
    )


def answers(builtin: Reading, context: Context) -> bool:
    """Whether the message gives something that the bot has just asked for."""
    given = {
        "restaurant": any(venue.name == builtin.restaurant for venue in context.listed),  # any words pass for a name
        "date": builtin.dates or builtin.span,
        "time": builtin.times,
        "party_size": builtin.party_size,
        "booking": builtin.code or builtin.choice,
        "confirm": builtin.acts & {"yes", "no"},
    }
    return any(given[field] for field in context.asked)
