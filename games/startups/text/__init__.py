"""The manual, prompts, reports and lessons, and the names that they share with the rules' announcements."""
