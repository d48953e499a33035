"""A host: the doors in front of one lobby."""


class HostError(Exception):
    """Why a host cannot start, in one line."""
