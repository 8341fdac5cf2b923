"""Correcting an earlier answer, and carrying later play forward onto the new branch."""
