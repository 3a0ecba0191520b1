"""The workbench and its two live boards. Nothing here knows a game by name."""
