"""Folds over events. They never call rules or dice, so an old game always reads the same."""
