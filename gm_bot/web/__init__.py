"""Internal: the browser front end. Spectators' pages are made from the spectators' view alone."""
