"""Runs, hot windows and long hands: how often chance alone brings them."""
