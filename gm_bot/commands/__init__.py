"""Internal: every host command, the one router that takes a line to one, and the one open question."""
