"""The published optional rules, a module to each. The house base game in the folder above calls them."""
