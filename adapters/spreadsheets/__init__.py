"""Bookings as rows of a spreadsheet: what `maitre export` writes and `maitre import` reads."""
