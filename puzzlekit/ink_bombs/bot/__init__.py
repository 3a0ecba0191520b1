"""The bots, and the shortcuts that the solver takes."""
