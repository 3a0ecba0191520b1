"""The rooms of the dungeon, and rooms like them."""
