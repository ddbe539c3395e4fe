"""Internal: how a finished game was won and lost, and playing on from one of its positions."""
