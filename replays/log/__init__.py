"""The stored game: its rows, hash chain, journal and lines, and checking them."""
