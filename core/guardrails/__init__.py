"""Seven guardrails, each a small unit that gives a `Verdict`. docs/guardrails.md states every limit."""
