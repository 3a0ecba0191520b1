"""The crafts that the game can be dressed as."""
