"""Terms, prompts and reports, and the names that they share with the rules' announcements."""
