"""The forms of the craps tools, each field described once: to draw, fill, read and blame."""
