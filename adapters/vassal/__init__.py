"""Games that were played in VASSAL."""
