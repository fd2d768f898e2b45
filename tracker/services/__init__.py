"""What a person asks for. Pages, API routes and commands all call these."""
