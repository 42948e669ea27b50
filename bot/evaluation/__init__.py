"""Reading messages outside a conversation, for `maitre read` and `maitre eval`."""
