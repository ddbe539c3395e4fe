"""What the game says. A refusal or a one-line announcement stays beside its rule."""
