"""Craps: dice sets, shooters, exact edges and the table simulator."""
