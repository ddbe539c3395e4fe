"""The computer players. Each module's `choose` turns a view and a prompt into one command."""
