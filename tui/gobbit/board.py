"""The Gobb'It table: the food chain, and the piles round the cemetery."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center

from cardtable.net.client.news import Position
from cardtable.net.protocol.intents import SetAutoFlip, SkipRound
from cardtable.rules.gobbit.cards import Animal
from cardtable.rules.gobbit.events import Event, Slapped
from cardtable.rules.gobbit.judge import Verdict, call_is_due, is_poltergeist
from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.rules.gobbit.view import View
from cardtable.tui.gobbit.hands import GESTURE_SECONDS, SHOWN_SECONDS, Hands
from cardtable.tui.gobbit.piles import CemeteryModel, PileModel, PileSlapped
from cardtable.tui.gobbit.recent import Recent
from cardtable.tui.gobbit.ring import Ring
from cardtable.tui.terminal import now
from cardtable.tui.widgets.bars import Caption
from cardtable.tui.widgets.board import Board, Company
from cardtable.tui.widgets.text import StyledText
from cardtable.tui.words import N_, _, level_name, notices
from cardtable.tui.words.game_words import GameWords
from cardtable.tui.words.gobbit import names, narration, prompts
from cardtable.tui.words.gobbit.keys import KEYS
from cardtable.tui.words.gobbit.tallies import tally_lines
from cardtable.tui.words.spans import Line
from cardtable.tui.words.table import seat_note

TALLIES_SECONDS = 6  # the host leaves a little longer before the next flip

_SLAP = Binding.Group(N_("slap"))
_SAYINGS = {f"say_{animal}": animal for animal in Animal}


class GobbitBoard(Board[View, Event]):
    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")
    IN_MENU = ("skip", "auto_flip")
    LOG_LINES = 1
    COACH_LINES = 2
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(n), f"slap({n})", N_("slap"), id=f"slap_{n}", group=_SLAP) for n in range(1, 8)),
        Binding("space", "defend", N_("defend"), id="defend"),
        Binding("g", "call", N_("Gobb'it!"), id="call"),
        Binding("f", "flip", N_("flip"), id="flip"),
        Binding("enter", "flip", show=False),
        Binding("x", "clap", show=False, id="clap"),
        *(Binding(KEYS[name].usual, f"say('{it}')", show=False, id=name) for name, it in _SAYINGS.items()),
        Binding("k", "skip", N_("skip the round"), id="skip"),
        Binding("a", "auto_flip(True)", N_("auto-flip off"), id="auto_flip"),
        Binding("a", "auto_flip(False)", N_("auto-flip on"), id="auto_flip"),
    ]

    def __init__(self, words: GameWords[View, Event], company: Company) -> None:
        super().__init__(words, company)
        self._chain, self._ring = Caption(), Ring(len(company.seats))
        self._tallies = StyledText(id="tallies")
        self._hands, self._recent = Hands(), Recent()
        self._beat = 0

    def compose(self) -> ComposeResult:
        return self._chain, Center(self._ring), self._tallies

    def on_mount(self) -> None:
        self.app.terminal_answered.subscribe(self, self._hands.stopwatch.answered, immediate=True)

    def fit(self, width: int, height: int) -> int:
        return height - 1 - self._ring.fit(width, height - 1)

    def present(self, position: Position[View, Event]) -> None:
        if position.recap:
            self._recent = Recent()
            self._send_auto_flip()
        else:
            self._react_to([event for event in position.events if isinstance(event, Slapped)])
        self._recent.note(position.events, game_over=bool(position.outcome))
        race = position.race
        self._tallies.display = bool(
            self._recent.round_won and race and race.tallies and not position.outcome
        )
        super().present(position)
        # With no referee, as in a lesson, each position is a beat.
        before, self._beat = self._beat, race.beat if race else self._beat + 1
        if self._tallies.display:
            self.set_timer(TALLIES_SECONDS, partial(self._hide_tallies, self._beat))
        if self.company.you is None:
            return
        if position.recap or not self._ring.size:
            self.call_after_refresh(self._reveal, self._beat)
        elif self._beat != before:
            self._reveal(self._beat)

    def draw(self, view: View) -> None:
        self._chain.show(names.chain(view.rule))
        for place, pile in enumerate(self._ring.piles):
            pile.show(self._pile(view, place))
        key = self.app.key_cap("call") if self.company.you is not None else ""
        due = call_is_due(view) and view.phase != "over"
        self._ring.cemetery.show(
            CemeteryModel(view.cemetery_size, view.rule, key, due, self._hands.is_on(CEMETERY))
        )
        if self._tallies.display and self.position and (won := self._recent.round_won):
            headline = narration.narrate(won, self.viewer) or []
            self._tallies.show([headline, [], *tally_lines(self.position, self.viewer, 72)])

    def prompt(self, position: Position[View, Event]) -> Sequence[Line]:
        return prompts.prompt(position, self.viewer, self._hands.gesture, self.company.lags)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not (self.in_play and self.position):
            return False
        view, company = self.position.view, self.company
        alive = view.has_cards(self._seat_at(0))
        match action:
            case "slap":
                return parameters[0] in view.seats
            case "defend" | "flip":
                return alive
            case "call":
                return alive or view.options.circle
            case "skip":
                return company.solo and not alive
            case "auto_flip":
                return company.live and parameters != (self._auto_flip,)
        return True

    def action_slap(self, place: Hit) -> None:
        you = self.company.you
        if you is None or self._is_frozen(you):
            self.protest(notices.refusal("not_seated" if you is None else "frozen"))
            return
        hit = place if place == CEMETERY else self._seat_at(place)
        if slap := self._hands.slap(you, hit, self.app.input_time, self.company.terminal_round_trip_ms):
            self.post_message(self.Acted(slap))
            self.changed()
            self.set_timer(SHOWN_SECONDS, self.changed)

    def action_defend(self) -> None:
        self.action_slap(0)

    def action_call(self) -> None:
        self.action_slap(CEMETERY)

    def action_flip(self) -> None:
        if flip := self._hands.flip(self.app.input_time, self.company.terminal_round_trip_ms):
            self.post_message(self.Acted(flip))

    def action_clap(self) -> None:
        self._hands.clap()
        self._show_gesture()

    def action_say(self, animal: str) -> None:
        self._hands.say(Animal(animal))
        self._show_gesture()

    def action_skip(self) -> None:
        self.post_message(self.Acted(SkipRound()))

    def action_auto_flip(self, on: bool) -> None:
        self.app.change_settings(auto_flip=on)
        self._send_auto_flip()
        self.changed()

    def on_pile_slapped(self, event: PileSlapped) -> None:
        event.stop()
        if self.position and not self.position.outcome:
            self.action_slap(event.place)

    @property
    def _auto_flip(self) -> bool:
        return "auto_flip" in self.app.settings.switches

    def _seat_at(self, place: int) -> int:
        return ((self.company.you or 0) + place) % len(self.company.seats)

    def _is_frozen(self, seat: int) -> bool:
        return bool(self.position and self.position.race and seat in self.position.race.frozen)

    def _pile(self, view: View, place: int) -> PileModel:
        seat, you, lags = self._seat_at(place), self.company.you, self.company.lags
        sitter, lag = self.company.seats[seat], lags.round_trips_ms[seat] if lags else None
        link = level_name(sitter.bot) if sitter.bot else seat_note(sitter)
        if not link and lag is not None:
            link = f"⇄ {narration.milliseconds(lag)}"
        return PileModel(
            name=sitter.name,
            yours=seat == you,
            key="" if you is None else self.app.key_cap(f"slap_{place}" if place else "defend"),
            face=view.faces[seat],
            new=seat == self._recent.flipper and view.faces[seat] is not None,
            draw_size=view.draw_sizes[seat],
            discard_size=view.discard_sizes[seat],
            haunting=is_poltergeist(view, seat),
            to_flip=seat == view.turn and view.phase != "over",
            score=view.scores[seat],
            link=link,
            link_is_bad=sitter.away or bool(lags and lag and lag > lags.refunded_ms),
            frozen=self._is_frozen(seat),
            slaps=self._recent.slaps_by(seat),
            went_to=narration.went_to(self._recent.slap_that_moved(seat), self.viewer),
            under_your_hand=self._hands.is_on(seat),
        )

    def _react_to(self, slaps: list[Slapped]) -> None:
        for slap in slaps:
            self._hands.lift()
            gobbled = slap.verdict in (Verdict.EAT, Verdict.KILL) and slap.cards
            if gobbled and slap.target and slap.hit != CEMETERY:
                place = (slap.hit - self._seat_at(0)) % len(self.company.seats)
                self._ring.piles[place].show_gobble(slap.target)
            elif slap.verdict.error and slap.seat == self.company.you:
                self.protest(
                    _("Error: {why}").format(why=narration.fault(slap.verdict, slap.own, slap.target))
                )

    def _reveal(self, beat: int) -> None:
        """The cursor query goes in the same write as the cards: any gap would be timing error."""
        with self.app.painting_now(self.screen, [self._chain, *self._ring.piles, self._ring.cemetery]):
            self.app.ask_cursor()
            self._hands.stopwatch.painted(beat, now())

    def _hide_tallies(self, beat: int) -> None:
        if self._beat == beat:
            self._tallies.display = False

    def _show_gesture(self) -> None:
        self.changed()
        self.set_timer(GESTURE_SECONDS, self.changed)

    def _send_auto_flip(self) -> None:
        if self.company.live and self.company.you is not None:
            self.post_message(self.Acted(SetAutoFlip(self._auto_flip)))
