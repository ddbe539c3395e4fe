"""What moves do, with a file for each subject of the rulebook."""
