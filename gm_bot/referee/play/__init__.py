"""A game in play: moves, clocks, time-outs and computers."""
