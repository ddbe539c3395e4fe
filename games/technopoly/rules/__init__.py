"""What moves do."""
