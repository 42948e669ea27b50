"""Five ways for a model to read a message. All give commands, which the same code checks and merges."""

NAMES = ("routing", "chain", "parallel", "orchestrator", "agent")
"""Here so that `--help` can list them without loading them."""
