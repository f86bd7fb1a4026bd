"""The live table: a page for the GM and one for the players, and a JSON API."""
