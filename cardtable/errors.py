"""How a command gives up."""


class CommandError(Exception):
    """Printed as one line, with exit status 1."""
