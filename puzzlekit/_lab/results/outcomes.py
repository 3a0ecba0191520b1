"""Outcomes that the lab adds to a game's own."""

#: Stopped at the limit of moves.
CUT = "cut"
#: No move is left, yet there is no outcome.
STUCK = "stuck"
