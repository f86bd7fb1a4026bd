"""Rulings and state as lines of plain text."""
