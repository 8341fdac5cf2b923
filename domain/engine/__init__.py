"""Running rules: the referee's loop, the table that rules play at, questions, dice and the umpire's edits."""
