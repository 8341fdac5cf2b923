"""Importing another player's copy of a game into this one."""
