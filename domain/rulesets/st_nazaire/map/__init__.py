"""The map: as the scenario writes it, as the rules use it, and as it is drawn."""
