"""Internal: the spectators' pages. They are read-only, and made from the spectators' view alone."""
