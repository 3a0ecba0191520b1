"""How moves and pencil notes are written."""
