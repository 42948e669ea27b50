"""What the bot does about each command."""
