"""The board, at rest and in motion."""
