"""Runners that share generated games among processes or a cluster."""
