"""What a game is: events, state, questions, dice, maps, scenarios and the rule sets."""
