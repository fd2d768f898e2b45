"""The error for anything that a person got wrong."""


class InputError(ValueError):
    """Bad input. The message names the cause and is shown as it is: exit 2, or HTTP 4xx."""
