"""Scripts that try to exploit the computer players. Each game's module has OPPONENTS: players by name."""
