"""A venue with two small rooms, a menu and its drinks, a service charge and corkage."""

from tests.harness import venue

ROOM = (
    venue('max_days_ahead = 60\nservice_percent = 10\ncurrency = "GBP"', hours="17:00-22:00").replace(
        "parking =", 'corkage = "Corkage is £12 a bottle."\nparking ='
    )
    + """
[[venue.table]]
name = "S"
seats = 4
area = "snug"

[[venue.table]]
name = "B"
seats = 9
area = "barn"

[[venue.menu]]
name = "Feast"
price = 50

[[venue.menu]]
name = "Wine pairing"
price = 20
"""
)
