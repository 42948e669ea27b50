"""Outcomes and events, worded as cards."""
