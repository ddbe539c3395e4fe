"""The commands that need a chat network."""
