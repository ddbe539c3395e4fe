"""Computer players. Each turns its seat's view into one command."""
