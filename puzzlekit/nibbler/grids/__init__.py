"""The mathematics of the board: its lines, the grids that fit, and what follows from them."""
