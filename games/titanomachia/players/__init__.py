"""Computer players. Each sees one seat's view and gives one command."""
