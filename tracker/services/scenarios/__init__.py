"""Simulator scenarios where they meet the database: saved, started, and replayed over rolls."""
