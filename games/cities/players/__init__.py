"""The computer players. A `choose` turns a view and a prompt into one command."""
