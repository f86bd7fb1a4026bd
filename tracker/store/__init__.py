"""One SQLite file is one campaign. The store knows kinds, versions and text, and nothing of the game."""
