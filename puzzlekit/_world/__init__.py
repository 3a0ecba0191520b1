"""Games of things on a board, whose rules edit a draft of the position."""
