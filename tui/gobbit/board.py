"""The Gobb'It table: the food chain, and the piles round the cemetery."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region

from cardtable.net.client.news import Position
from cardtable.net.protocol.intents import SetAutoFlip, SkipRound
from cardtable.rules.gobbit.cards import Animal
from cardtable.rules.gobbit.events import Event, Slapped
from cardtable.rules.gobbit.judge import Verdict
from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.rules.gobbit.view import View
from cardtable.tui.games import Kit
from cardtable.tui.gobbit.cards import travelling_pile
from cardtable.tui.gobbit.drill import DrillScreen
from cardtable.tui.gobbit.hands import GESTURE_SECONDS, SHOWN_SECONDS, Hands
from cardtable.tui.gobbit.piles import GOBBLE_SECONDS, PileSlapped
from cardtable.tui.gobbit.ring import FoodChain, Ring
from cardtable.tui.gobbit.scene import PAD_LINES, Journey, Pads, Recent, Scene, journeys, slap_number_places
from cardtable.tui.prefs.keys import UNLOCKED_PAD, actions_by_slot
from cardtable.tui.terminal import now
from cardtable.tui.widgets.bars import Bar
from cardtable.tui.widgets.board import Board, BoardContext
from cardtable.tui.widgets.text import StyledText
from cardtable.tui.widgets.touch import TouchButton
from cardtable.tui.words import N_, _, notices
from cardtable.tui.words.game_words import GameWords
from cardtable.tui.words.gobbit import names, narration
from cardtable.tui.words.gobbit.names import KEYS
from cardtable.tui.words.gobbit.narration import tally_lines
from cardtable.tui.words.spans import Line

TALLIES_SECONDS = 6  # the host leaves a little longer before the next flip
TALLIES_WIDTH = 76  # with their frame

_SLAP = Binding.Group(N_("slap"))
_SAYINGS = {f"say_{animal}": animal for animal in Animal}


class GobbitBoard(Board[View, Event]):
    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")
    IN_MENU = ("skip", "auto_flip")
    LOG_LINES = 1
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(n), f"slap_number({n})", N_("slap"), id=f"slap_{n}", group=_SLAP) for n in range(1, 8)),
        *(Binding(str(n), "slap_empty_place", show=False, id=f"slap_{n}") for n in range(1, 8)),
        Binding("space", "defend", N_("defend"), id="defend"),
        Binding("g", "call", N_("Gobb'it!"), id="call"),
        Binding("f", "flip", N_("flip"), id="flip"),
        Binding("f", "flip_unbidden", show=False, id="flip"),
        Binding("enter", "flip_unbidden", show=False),
        Binding("x", "clap", show=False, id="clap"),
        *(Binding(KEYS[name].usual, f"say('{it}')", show=False, id=name) for name, it in _SAYINGS.items()),
        Binding("k", "skip", N_("skip the round"), id="skip"),
        Binding("a", "auto_flip(True)", N_("auto-flip off"), id="auto_flip"),
        Binding("a", "auto_flip(False)", N_("auto-flip on"), id="auto_flip"),
        *(Binding(key, f"unlocked_pad({slot})", show=False) for slot, key in enumerate(UNLOCKED_PAD)),
    ]

    def __init__(self, words: GameWords[View, Event], context: BoardContext) -> None:
        super().__init__(words, context)
        self._chain, self._ring, self._pads = FoodChain(), Ring(len(context.seats)), Pads()
        self._tallies = StyledText(id="tallies")
        self._hands, self._recent = Hands(), Recent()
        self._beat = self._width = 0

    def compose(self) -> ComposeResult:
        return self._chain, self._ring, self._pads, self._tallies

    def on_mount(self) -> None:
        self.app.terminal_answered.subscribe(self, self._hands.stopwatch.answered, immediate=True)

    def fit(self, width: int, height: int) -> int:
        self._width = width
        self._pads.display = self.app.narrow and (self.context.live or self.context.you is not None)
        chain_lines = 1 + self.app.narrow
        height -= chain_lines + PAD_LINES * self._pads.display
        spare = max(height - self._ring.fit(width, height), 0)
        air = spare > 1 and not self.app.narrow
        self._chain.styles.height = chain_lines + air
        if self.position:
            self.draw(self.position.view)
        return spare - air

    def present(self, position: Position[View, Event]) -> None:
        moved: list[Journey] = []
        shown_already = self.context.live and position.repeats(self.position)
        if position.recap:
            self._recent = self._recent if shown_already else Recent()
            self._hands.lift()
            if not position.outcome:
                self._send_auto_flip()
        else:
            moved += journeys(position.events, (self.position or position).view)
            self._react_to([event for event in position.events if isinstance(event, Slapped)])
            self._send_on_their_way(moved)
        if not shown_already:
            self._recent.note(position.events, moved, game_over=bool(position.outcome))
        race = position.race
        self._tallies.display = bool(
            self._recent.round_won and race and race.tallies and not position.outcome
        )
        super().present(position)
        # With no referee, as in a lesson, each position is a beat.
        before, self._beat = self._beat, race.beat if race else self._beat + 1
        if self._tallies.display:
            self.set_timer(TALLIES_SECONDS, partial(self._hide_tallies, self._beat))
        if self.context.you is None:
            return
        if position.recap or not self._ring.size:
            self.call_after_refresh(self._reveal, self._beat)
        elif self._beat != before:
            self._reveal(self._beat)

    def draw(self, view: View) -> None:
        self._chain.show(names.chain(view.rule))
        frozen = self.position.race.frozen if self.position and self.position.race else ()
        scene = Scene(view, self.context, self.viewer, self._recent, self._hands, frozen)
        keys = {place: f"slap_{number}" for number, place in self._slap_numbers.items()}
        for place, pile in enumerate(self._ring.piles):
            pile.show(scene.pile(self._seat_at(place), keys.get(place, "defend")))
        self._ring.cemetery.show(scene.cemetery())
        if self._pads.display:
            self._pads.show(scene.pads())
        if self._tallies.display and self.position and (won := self._recent.round_won):
            headline = narration.narrate(won, self.viewer) or []
            tallies = tally_lines(self.position, self.viewer, min(self._width, TALLIES_WIDTH) - 4)
            self._tallies.show([headline, [], *tallies])

    def prompt(self, position: Position[View, Event]) -> Sequence[Line]:
        gesture, flips = None if self._pads.display else self._hands.gesture, self.context.offers("flip")
        return narration.prompt(position, self.viewer, gesture, self.context.lags, flips)

    def slap_areas(self) -> Sequence[Region]:
        if not self.in_play:
            return ()
        gestures = self._pads.gesture_areas() if self._pads.display else []
        return [*(pile.region for pile in self._ring.piles), self._ring.cemetery.region, *gestures]

    def touch_buttons(self) -> Sequence[TouchButton]:
        if self._pads.display or not (self.in_play and self.position):
            return ()
        gestures = narration.gestures(self.position.view.rule, self._hands.gesture)
        return [TouchButton(label, action, None, "gesture", "✓" * lit) for action, label, lit in gestures]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not (self.in_play and self.position):
            return False
        view, context = self.position.view, self.context
        alive = view.has_cards(self._seat_at(0))
        match action:
            case "slap_number":
                return parameters[0] in self._slap_numbers
            case "unlocked_pad":
                return self.app.settings.key_layout == "numpad"
            case "flip":
                return alive and context.offers("flip")
            case "defend" | "flip_unbidden":
                return alive
            case "call":
                return alive or view.options.circle
            case "skip":
                return context.solo and not alive
            case "auto_flip":
                return context.live and parameters != (self._auto_flip,)
        return True

    def action_slap(self, place: Hit) -> None:
        you = self.context.you
        if you is None or self._is_frozen(you):
            self.protest(notices.refusal("not_seated" if you is None else "frozen"))
            return
        hit = place if place == CEMETERY else self._seat_at(place)
        when, round_trip_ms = self.app.input_time, self.context.terminal_round_trip_ms
        told_ms, unsteady = self.app.input_since_answer_ms, self._line_is_unsteady
        if slap := self._hands.slap(you, hit, when, round_trip_ms, told_ms=told_ms, unsteady=unsteady):
            self.post_message(self.Acted(slap))
            self.changed()
            self.set_timer(SHOWN_SECONDS, self.changed)

    def action_slap_number(self, number: int) -> None:
        self.action_slap(self._slap_numbers[number])

    def action_slap_empty_place(self) -> None:
        """A finger that is one key out must not open something over the table."""

    def action_unlocked_pad(self, slot: int) -> None:
        self.post_message(Bar.Pressed(actions_by_slot()[slot]))

    def action_defend(self) -> None:
        self.action_slap(0)

    def action_call(self) -> None:
        self.action_slap(CEMETERY)

    def action_flip(self) -> None:
        if flip := self._hands.flip(self.app.input_time, self.context.terminal_round_trip_ms):
            self.post_message(self.Acted(flip))

    action_flip_unbidden = action_flip  # a key that the footer does not offer is still answered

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
        self.refresh_bindings()

    def on_pile_slapped(self, event: PileSlapped) -> None:
        event.stop()
        if self.position and not self.position.outcome:
            self.action_slap(event.place)

    @property
    def terminal_lag_ms(self) -> float:
        """Away from a host's table, as in the drill, only the stopwatch knows it."""
        return super().terminal_lag_ms or self._hands.stopwatch.lag_ms

    @property
    def _line_is_unsteady(self) -> bool:
        """Of the line to the terminal, which only an app at the host has."""
        lags, you = self.context.lags, self.context.you
        return bool(self.context.terminal_round_trip_ms and lags and you is not None and lags.extra_ms(you))

    @property
    def _auto_flip(self) -> bool:
        return "auto_flip" in self.app.settings.switches

    @property
    def _slap_numbers(self) -> dict[int, int]:
        return slap_number_places(len(self.context.seats), self.app.settings.key_layout != "digits")

    def _may_move(self) -> bool:
        """On an unsteady line the next card could be held up behind a frame."""
        return super()._may_move() and not self._line_is_unsteady

    def _area_of(self, hit: Hit) -> Region:
        return self._ring.area_of(hit if hit == CEMETERY else self._place_of(hit))

    def _place_of(self, seat: int) -> int:
        return (seat - self._seat_at(0)) % len(self.context.seats)

    def _seat_at(self, place: int) -> int:
        return ((self.context.you or 0) + place) % len(self.context.seats)

    def _is_frozen(self, seat: int) -> bool:
        return bool(self.position and self.position.race and seat in self.position.race.frozen)

    def _send_on_their_way(self, moved: Sequence[Journey]) -> None:
        for start, end, cards in moved:
            if start != end and self.sky.open:
                pile = travelling_pile(self.app.look, self._ring.card_size, cards)
                self.sky.send(pile, self._area_of(start), self._area_of(end), delay=GOBBLE_SECONDS / 2)

    def _react_to(self, slaps: list[Slapped]) -> None:
        for slap in slaps:
            self._hands.lift()
            gobbled = slap.verdict in (Verdict.EAT, Verdict.KILL) and slap.cards
            if gobbled and slap.target and slap.hit != CEMETERY and self.sky.open:
                self._ring.piles[self._place_of(slap.hit)].show_gobble(slap.target)
            elif slap.verdict.error and slap.seat == self.context.you:
                self.protest(
                    _("Error: {why}").format(why=narration.fault(slap.verdict, slap.own, slap.target))
                )

    def _reveal(self, beat: int) -> None:
        """The cursor query goes in the same write as the cards: any gap would be timing error."""
        if not self.is_attached:  # its screen closed before the frame that this waited for
            return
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
        if self.context.live and self.context.you is not None:
            self.post_message(self.Acted(SetAutoFlip(self._auto_flip)))


KIT = Kit(GobbitBoard, takes_turns=False, drill=DrillScreen)
