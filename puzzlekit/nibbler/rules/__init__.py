"""Nibbler, by Tcarr.

Each player has a 6×6 board with a hidden solution: two of each of three fruits in every row and column.
Every line has one clue that is true of the solution, and the clues seldom settle all of it.

A move puts a fruit on an empty cell, or spends a cracker to have the right one put there. A wrong fruit is
a booch: the cell is a hole from then on, no line through it can be filled, and at the harder levels fruit is
lost as well. A gem fills its cell whatever belongs there. Anyone may move at any time.

`clues.py` and `boards.py` hold what both generations share.
`harvest.py` and `crew.py` say what scores, and when the solution changes.
"""
