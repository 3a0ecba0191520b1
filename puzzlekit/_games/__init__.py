"""The games. Each has a folder of its own and imports only the core."""
