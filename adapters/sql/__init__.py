"""Games as SQL tables. They are disposable, and are built outside the game files."""
