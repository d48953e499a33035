"""What has just happened, and so stays marked on the table for a while."""

from collections.abc import Iterable

from cardtable.rules.gobbit.events import Event, Flipped, RoundWon, Slapped

FLIPS_BEFORE_TIMES_FADE = 3


class Recent:
    def __init__(self) -> None:
        self.flipper: int | None = None
        self.round_won: RoundWon | None = None
        self._scramble: list[Slapped] = []
        self._flips_since = 0

    def note(self, events: Iterable[Event], game_over: bool) -> None:
        """The events of one beat."""
        slaps: list[Slapped] = []
        for event in events:
            if isinstance(event, Slapped):
                slaps.append(event)
                self._scramble, self._flips_since = slaps, 0
            elif isinstance(event, Flipped):
                slaps, self.flipper, self.round_won = [], event.seat, None
                self._flips_since += 1
                if self._flips_since >= FLIPS_BEFORE_TIMES_FADE:
                    self._scramble = []
            elif isinstance(event, RoundWon):
                self.flipper, self.round_won = None, event
                if not game_over:  # the cards have been dealt again
                    self._scramble = []

    def slaps_by(self, seat: int) -> tuple[Slapped, ...]:
        return tuple(slap for slap in self._scramble if slap.seat == seat)

    def slap_that_moved(self, seat: int) -> Slapped | None:
        """The one that moved this seat's pile."""
        moves = (slap for slap in self._scramble if slap.cards)
        return next((slap for slap in moves if seat == (slap.seat if slap.verdict.error else slap.hit)), None)
