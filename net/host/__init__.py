"""What every door of a host shares: admission, limits and administration."""


class HostError(Exception):
    """Why a host cannot start, in one line."""
