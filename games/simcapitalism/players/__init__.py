"""Computer players. They see one seat's view and nothing else."""
