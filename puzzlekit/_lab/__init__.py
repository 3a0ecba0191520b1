"""Solver, bots and experiments. Nothing here knows a game by name."""
