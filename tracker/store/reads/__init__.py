"""Queries, a module for each page or task that needs its own."""
