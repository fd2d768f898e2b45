"""Pure functions from counts to verdicts."""
