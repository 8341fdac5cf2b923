"""Games played on by bots, by the thousand, through the same rules that referee real play."""
