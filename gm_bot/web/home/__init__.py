"""Internal: signing in, and a member's home page."""
