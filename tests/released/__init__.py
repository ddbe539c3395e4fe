"""What each release offered and stored. These files are never rewritten: a later release adds a folder."""
