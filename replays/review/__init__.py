"""Judging a played game: its mistakes, its luck, and the best order in any position."""
