"""What a host puts up with."""

from dataclasses import dataclass

from cardtable.net.clock import Clock

GUESS_WINDOW_SECONDS = 60


@dataclass(frozen=True)
class Limits:
    tables: int = 1000
    code_guesses: int = 10  # wrong ones, for each address and minute
    grace_seconds: float = 30  # before a bot plays for an absent player
    abandon_seconds: float = 1800  # before a table with nobody at it is put away


class Guesses:
    """Counts each address's wrong guesses at a secret, and forgets them after a minute."""

    def __init__(self, allowed: int, clock: Clock) -> None:
        self._allowed = allowed
        self._clock = clock
        self._wrong: dict[str, int] = {}

    def exhausted(self, address: str) -> bool:
        return self._wrong.get(address, 0) >= self._allowed

    def missed(self, address: str) -> None:
        if address not in self._wrong:
            self._clock.call_later(GUESS_WINDOW_SECONDS, lambda: self._wrong.pop(address))
        self._wrong[address] = self._wrong.get(address, 0) + 1
