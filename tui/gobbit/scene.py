"""What each part of the table is to show, with what has just happened and stays marked for a while."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from textual import events
from textual.geometry import Region

from cardtable.rules.gobbit.events import Called, Event, Flipped, RoundWon, Slapped
from cardtable.rules.gobbit.judge import Verdict, is_poltergeist
from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.rules.gobbit.view import View
from cardtable.tui.gobbit.hands import Hands
from cardtable.tui.gobbit.piles import Facts, Finish, PileModel, Tag
from cardtable.tui.gobbit.places import CELLS
from cardtable.tui.gobbit.ring import CemeteryModel
from cardtable.tui.widgets.bars import Bar
from cardtable.tui.widgets.board import BoardContext
from cardtable.tui.widgets.paint.canvas import DOUBLE, THIN, Canvas, Painted
from cardtable.tui.words import _
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.gobbit import narration
from cardtable.tui.words.spans import Span, shortened

FLIPS_BEFORE_TIMES_FADE = 3
PAD_LINES = 3


class Pad(NamedTuple):
    binding: str  # its id
    key: str
    label: str
    lit: bool


class Pads(Painted[Sequence[Pad]]):
    def on_mouse_down(self, event: events.MouseDown) -> None:
        for pad, area in _shared_out(self.model or (), self.size.width):
            if event.x < area.right:
                self.post_message(Bar.Pressed(pad.binding))
                return

    def gesture_areas(self) -> list[Region]:
        """On the screen."""
        pads = _shared_out(self.model or (), self.size.width)
        return [self.on_screen(area) for pad, area in pads if pad.binding != "flip"]

    def paint(self, canvas: Canvas, model: Sequence[Pad]) -> None:
        for pad, area in _shared_out(model, canvas.width):
            ink = "accent" if pad.lit else None
            canvas.fill(area, "panel")
            canvas.frame(area, "panel", ink or "frame", DOUBLE if pad.lit else THIN)
            if len(pad.label) > area.width - 2:
                canvas.fill(Region(area.x, 1, area.width, 1), "panel")
            canvas.write(area.x, 1, Span(pad.label, ink, "panel", bold=True), area.width, "centre")
            if pad.key:
                key = Span(shortened(f" {pad.key} ", area.width), ink or "dim", "panel")
                canvas.write(area.x, 2, key, area.width, "centre")


def _shared_out(pads: Sequence[Pad], width: int) -> Iterator[tuple[Pad, Region]]:
    """Each has room for its label, and an equal share of what is left."""
    spare, x = width - sum(len(pad.label) for pad in pads), 0
    for place, pad in enumerate(pads):
        share = (spare + place) // len(pads)
        yield pad, Region(x, 0, len(pad.label) + share, PAD_LINES)
        x += len(pad.label) + share


class Journey(NamedTuple):
    """A pile that is saved ends where it started."""

    start: Hit
    end: Hit
    cards: int


def journeys(events: Iterable[Event], before: View) -> Iterator[Journey]:
    for event in events:
        match event:
            case Slapped(seat, _, verdict, cards=cards) if cards and verdict.error:
                yield Journey(seat, CEMETERY, cards)
            case Slapped(seat, hit, verdict, cards=cards) if cards:
                yield Journey(hit, CEMETERY if verdict is Verdict.KILL else seat, cards)
            case Called(first, last, won):
                if before.options.circle:
                    yield Journey(CEMETERY, first, won)
                for seat in last:
                    if cards := before.discard_sizes[seat]:
                        yield Journey(seat, CEMETERY if before.options.circle else first, cards)


class Recent:
    def __init__(self) -> None:
        self.flipper: int | None = None
        self.round_won: RoundWon | None = None
        self.call: Called | None = None  # until the next flip
        self._scramble: list[Slapped] = []
        self._journeys: Sequence[Journey] = ()
        self._flips_since = 0

    def note(self, events: Iterable[Event], moved: Sequence[Journey], game_over: bool) -> None:
        """The events of one beat, and the piles that they moved."""
        slaps: list[Slapped] = []
        for event in events:
            if isinstance(event, Slapped):
                slaps.append(event)
                self._scramble, self._journeys, self._flips_since, self.call = slaps, moved, 0, None
            elif isinstance(event, Called):
                self.call = event
            elif isinstance(event, Flipped):
                slaps, self.flipper, self.round_won, self.call = [], event.seat, None, None
                self._flips_since += 1
                if self._flips_since >= FLIPS_BEFORE_TIMES_FADE:
                    self._scramble, self._journeys = [], ()
            elif isinstance(event, RoundWon):
                self.flipper, self.round_won = None, event
                if not game_over:  # the cards have been dealt again
                    self._scramble, self._journeys, self.call = [], (), None

    def slaps_by(self, seat: int) -> tuple[Slapped, ...]:
        return tuple(slap for slap in self._scramble if slap.seat == seat)

    def fate_of(self, seat: int) -> Hit | None:
        """Where this seat's pile has gone."""
        return next((journey.end for journey in self._journeys if journey.start == seat), None)


@cache
def slap_number_places(seats: int, by_place: bool) -> dict[int, int]:
    """The pile that each `slap_N` hits. Under a layout of keys, N is the pile's number at a full table."""
    counted = CELLS[max(CELLS) if by_place else seats]
    return {counted.index(cell): place for place, cell in enumerate(CELLS[seats]) if place}


class Scene(NamedTuple):
    view: View
    context: BoardContext
    viewer: Viewer
    recent: Recent
    hands: Hands
    frozen: Sequence[int]

    def pile(self, seat: int, action: str) -> PileModel:
        view, context = self.view, self.context
        sitter, yours, lags = context.seats[seat], seat == context.you, context.lags
        lag = lags.round_trips_ms[seat] if lags else None
        to_flip = seat == view.turn and view.phase != "over"
        finishes = tuple(
            Finish(slap.ms, narration.caption(slap), narration.ink_of(slap, self.viewer))
            for slap in self.recent.slaps_by(seat)
        )
        facts = Facts(
            sitter=sitter,
            draw_size=view.draw_sizes[seat],
            discard_size=view.discard_sizes[seat],
            haunting=is_poltergeist(view, seat),
            score=view.scores[seat],
            lag_ms=lag,
            lag_is_bad=bool(lags and lag and lag > lags.refunded_ms),
            extra_ms=lags.extra_ms(seat) if lags else 0,
            finishes=finishes,
        )
        return PileModel(
            tag=Tag(sitter.name, self._key(action), yours, to_flip, seat in self.frozen),
            facts=facts,
            face=view.faces[seat],
            new=seat == self.recent.flipper and view.faces[seat] is not None,
            went_to=narration.went_to(seat, self.recent.fate_of(seat), self.viewer),
            under_your_hand=self.hands.is_on(seat),
        )

    def cemetery(self) -> CemeteryModel:
        view, call = self.view, self.recent.call
        caller = self.viewer.name(call.first) if call else ""
        return CemeteryModel(
            view.cemetery_size, view.rule, self._key("call"), caller, self.hands.is_on(CEMETERY)
        )

    def pads(self) -> list[Pad]:
        view, you = self.view, self.context.you
        if you is None or not self.context.takes_moves or view.phase == "over":
            return []
        choices = narration.gestures(view.rule, self.hands.gesture)
        if view.has_cards(you) and self.context.offers("flip"):
            choices.append(("flip", _("flip").capitalize(), view.turn == you))
        return [Pad(action, self._key(action), label, lit) for action, label, lit in choices]

    def _key(self, action: str) -> str:
        return "" if self.context.you is None else self.viewer.cap(action)
