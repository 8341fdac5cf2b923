"""What-ifs, balance tests and turning points: many games played by bots, under the rules of real play."""
