"""A game told as a player would tell it: events grouped into incidents, weighed, and each said once."""
