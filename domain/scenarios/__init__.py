"""Scenarios: the base model, reading their files, and starting a game from one."""
