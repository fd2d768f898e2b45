"""A shooter's practice over time."""
