"""The craps simulator, as pages and commands ask for it. Nothing here opens the database."""
