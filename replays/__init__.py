"""Playing, rebuilding, branching and re-judging a game, over any store."""
