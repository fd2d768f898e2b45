"""A person's record of rolls and shoes, and the app around it."""
