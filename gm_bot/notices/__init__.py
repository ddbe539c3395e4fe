"""Internal: telling members who are away of a turn, a vote or a result."""
