"""A betting system at a real table, with real shooters: simulated, solved or replayed."""
