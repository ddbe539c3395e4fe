"""Internal: the IRC link. Only `link` and `transport` do any I/O."""
