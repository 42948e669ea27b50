"""The terminal: for people, and with `--json` for scripts."""
