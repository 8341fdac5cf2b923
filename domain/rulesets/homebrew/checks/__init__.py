"""What is wrong with a file, and what in it can never apply."""
