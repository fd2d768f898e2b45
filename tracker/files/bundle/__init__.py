"""The audit bundle: writing one, verifying it, and importing it. docs/audit.md gives the format."""
