"""Turns the module that a homebrew file names into the map, sides and units that the file could have listed."""
