"""Simulated records for the demo."""
