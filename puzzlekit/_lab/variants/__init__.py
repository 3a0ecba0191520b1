"""Several sets of rules against every level, and what each part of a game is there for."""
