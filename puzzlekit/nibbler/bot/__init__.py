"""Bots and hints. They read what a seat can see, never a solution."""
