"""Rulings and state, into the store and out of it."""
