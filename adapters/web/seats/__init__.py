"""A game that is shared over the network, with a seat for each person."""
