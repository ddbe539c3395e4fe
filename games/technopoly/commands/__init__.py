"""What players can type, how it is read, and how the game writes it back."""
