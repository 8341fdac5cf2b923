"""Maps: how they are written, their geometry, paths and sight lines."""
