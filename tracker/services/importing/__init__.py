"""Storing what was read from files: each set or shoe once, however often its file comes."""
