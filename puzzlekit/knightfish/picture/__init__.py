"""The board, its pieces, and the motion and sound of a strike."""
