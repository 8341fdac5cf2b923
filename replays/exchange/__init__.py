"""Joining another player's copy of a game to this one."""
