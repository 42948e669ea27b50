"""Polls: finding the day, counting heads, and booking the winner."""
