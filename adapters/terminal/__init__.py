"""What the command line prints, and its two interactive screens."""
