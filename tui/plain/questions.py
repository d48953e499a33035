"""Which question stands, and when it may be put: once the host has answered all that was asked of it."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardtable.net.link import Link
from cardtable.net.protocol import coaching, intents
from cardtable.net.protocol.club_intents import DeclineInvitation
from cardtable.net.protocol.club_messages import LobbySaid
from cardtable.net.protocol.messages import (
    Lags,
    LobbyChanges,
    LobbyView,
    Message,
    Mutes,
    SettingsChanged,
    SlowGames,
    Welcome,
)
from cardtable.net.protocol.organising import ClubInfoChanged
from cardtable.tui import actions
from cardtable.tui.plain.voice import Question
from cardtable.tui.terminal import now
from cardtable.tui.words import _

BURST_SECONDS = 0.02  # one answer may be several messages
PATIENCE_SECONDS = 30.0  # a busy coach may take several

_UNANSWERED = (
    intents.ChangeSettings
    | DeclineInvitation
    | intents.Mute
    | intents.SetAutoFlip
    | intents.SetPace
    | intents.SlapPile
    | intents.FlipCard
    | coaching.EndCoaching
)


class Asked(NamedTuple):
    lines: Sequence[str] = ()
    about: object = None  # as in its Question


class Questions:
    """An answer goes to the question that was last put, and only if the player can have heard it."""

    def __init__(self, say: Callable[..., None], of_the_screen: Callable[[], Question | None]) -> None:
        self.menu: Question | None = None
        self.suggested: Callable[[], object] | None = None  # what a yes does, on the next line only
        self.asked = Asked()  # the last to be put that had choices, while it stands
        self._say, self._of_the_screen = say, of_the_screen
        self._standing, self._said = Asked(), Asked()
        self._answered = False
        self._unread_until = float("-inf")

    def put(self) -> None:
        """Says the question that stands, unless it is the one last said."""
        standing = self._of_the_screen()
        before, self._standing = self._standing, _asked(standing)
        if standing and standing.urgent and before != self._standing:
            self.menu = None
        question = self.menu or standing
        if (said := _asked(question)) != self._said:
            self._said = said
            self._say(*said.lines)
        if (asked := said if question and question.choices else Asked()) != self.asked:
            if asked.about or (self.asked.about and not self._answered):
                self._unread_until = now() + actions.READING_SECONDS
            if asked.lines:
                self.suggested = None
            self.asked, self._answered = asked, False

    def ask_again(self) -> None:
        self._said = Asked()

    def has_changed(self, heard: Asked, when: float, ahead: bool) -> bool:
        """Whether an answer that was begun at `heard`, and entered at that time, was meant for another.

        A line that is typed `ahead` is meant for the next question, but never for one from another person.
        """
        if ahead and not (self.asked.about or heard.about):
            return False
        return heard != self.asked or when < self._unread_until

    def say_yes_or_no(self, yes: bool) -> bool:
        """Returns False if the question that stands is a game's, which has its own words."""
        question = self.menu or self._of_the_screen()
        if question and question.yes_or_no:
            self.choose(1 if yes else 2)
        elif self.menu:
            self._say(_("Nothing is waiting for a yes or a no. Answer with a number."))
        return bool(self.menu or (question and question.yes_or_no))

    def choose(self, number: int) -> None:
        question = self.menu or self._of_the_screen()
        if not (question and question.choices):
            self._say(_("There is nothing to choose now."))
        elif not 1 <= number <= len(question.choices):
            self._say(_("Choose from 1 to {n}.").format(n=len(question.choices)))
        else:
            self.menu, self._answered = None, True
            question.choices[number - 1].choose()

    def go_back(self, otherwise: Callable[[], None]) -> None:
        menu, self.menu, self._said = self.menu, None, Asked()
        if not menu:
            otherwise()
        elif menu.back:
            menu.back()
        elif not self._of_the_screen():
            self._say(_("Closed."))


def _asked(question: Question | None) -> Asked:
    return Asked(question.lines, question.about) if question else Asked()


class WatchedLink:
    """A Link that knows whether the host has answered all that was asked of it, and has finished."""

    def __init__(self, link: Link, on_quiet: Callable[[], object]) -> None:
        self._link, self._on_quiet = link, on_quiet
        self._timer: asyncio.TimerHandle | None = None
        self._asked = False

    @property
    def welcome(self) -> Welcome:
        return self._link.welcome

    @property
    def quiet(self) -> bool:
        return self._timer is None

    def listen(self, receive: Callable[[Message], None]) -> None:
        def watch(message: Message) -> None:
            if not (isinstance(message, Lags) or (self._asked and _is_ambient(message))):
                self._asked = False
                self._wait(BURST_SECONDS)
            receive(message)

        self._wait(PATIENCE_SECONDS)
        self._link.listen(watch)

    def send(self, intent: intents.Intent) -> None:
        if not isinstance(intent, _UNANSWERED):
            self._asked = True
            self._wait(PATIENCE_SECONDS)
        self._link.send(intent)

    async def close(self) -> None:
        """Stops waiting. The link itself is closed by whoever opened it."""
        if self._timer:
            self._timer.cancel()

    def _wait(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._fall_quiet)

    def _fall_quiet(self) -> None:
        self._timer, self._asked = None, False
        self._on_quiet()


def _is_ambient(message: Message) -> bool:
    """Whether a message comes unasked, and so answers nothing."""
    return isinstance(
        message, LobbyView | LobbyChanges | SlowGames | Mutes | SettingsChanged | ClubInfoChanged
    ) or (isinstance(message, LobbySaid) and message.recap)
