"""Everything that the game says, apart from refusals."""
