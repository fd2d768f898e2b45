"""The shoes that a person has logged."""
