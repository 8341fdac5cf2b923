"""What a file writes inside its strings: formulas, dice, printed tables and effects."""
