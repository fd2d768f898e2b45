"""`python -m tracker` is the rollbook command."""

from tracker.cli.main import main

if __name__ == "__main__":
    main()
