"""What moves do, one subject of the rules to a module."""
