"""Readers of VASSAL's modules, saves and logs. They run nothing that they read, and know nothing of our events."""
