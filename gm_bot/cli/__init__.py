"""Internal: the `gm-bot` command."""
