"""Moves, lists, rooms and positions as text and as plain data."""
