"""What players read: the manual, prompts and reports."""
