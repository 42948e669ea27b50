"""Bookings, venues and their rules. A use case takes an actor, and returns an event or a refusal."""
