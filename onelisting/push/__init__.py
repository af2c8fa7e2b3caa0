"""Keeps published tables in step in a database of the user's own."""
