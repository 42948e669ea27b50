"""How large a venue file may be. Each limit is far above what a chain of restaurants needs."""

MAX_BYTES = 2_000_000
MAX_DEPTH = 20
"""Brackets inside brackets, and parts of a dotted key."""
MAX_VENUES = 1000
MAX_TABLES = 1000
MAX_MENUS = 200
MAX_DATED_HOURS = 1000
"""These three are for one venue."""
MAX_FAULTS = 100
"""Listed at once."""
