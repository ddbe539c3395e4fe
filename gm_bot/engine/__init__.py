"""Internal: runs one game from its rules, with no clock, nick, socket or database."""
