"""Settling disputes: the audit, odds and luck, notes and rulings."""
