"""Help, prompts, reports and the names of things."""
