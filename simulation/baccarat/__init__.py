"""Baccarat: rules, exact odds, roads and the shoe studies."""
