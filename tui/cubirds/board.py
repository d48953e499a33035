"""The CuBirds table: four rows, the collections and the hand."""

import dataclasses
from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widget import Widget

from cardtable.bots.cubirds.hint import Hint
from cardtable.net.client.news import Position
from cardtable.net.protocol.intents import AskHint
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.cards import BIRDS, Species
from cardtable.rules.cubirds.events import Event, Laid
from cardtable.rules.cubirds.moves import Draw, Flock, Lay, Move, Side
from cardtable.rules.cubirds.state import ROWS
from cardtable.rules.cubirds.view import View
from cardtable.tui.cubirds.cards import Advice
from cardtable.tui.cubirds.collections import Collections, CollectionsModel
from cardtable.tui.cubirds.cursor import KEYS, STAGES, Cursor, choosable
from cardtable.tui.cubirds.flights import Flights, LinkGauge
from cardtable.tui.cubirds.hand import Hand, HandModel
from cardtable.tui.cubirds.layout import lay_out
from cardtable.tui.cubirds.row import BirdRow, RowModel
from cardtable.tui.games import Kit
from cardtable.tui.terminal import now
from cardtable.tui.widgets.board import SLOW_LINK_MS, Board, BoardContext
from cardtable.tui.words import _, notices
from cardtable.tui.words.cubirds import narration
from cardtable.tui.words.cubirds.hints import fits, reason_for
from cardtable.tui.words.cubirds.names import card_name
from cardtable.tui.words.game_words import GameWords
from cardtable.tui.words.spans import Line, Span


class CuBirdsBoard(Board[View, Event]):
    DEFAULT_CSS = "CuBirdsBoard > * { position: absolute; }"
    IN_MENU = ("hint", "discards")
    LOG_LINES = 1
    # With priority, since a key that first bubbles through each ancestor costs a quarter more.
    BINDINGS: ClassVar[list[BindingType]] = [dataclasses.replace(key, priority=True) for key in KEYS]

    def __init__(self, words: GameWords[View, Event], context: BoardContext) -> None:
        super().__init__(words, context)
        self._rows = [BirdRow(number) for number in range(ROWS)]
        self._collections, self._hand = Collections(), Hand()
        self._flights = Flights(self.sky, self._rows, self._collections, self._hand)
        self._link = LinkGauge(self.app.ask_cursor)
        self._cursor = Cursor()
        self._latest: Laid | None = None
        self._advice: Advice | None = None
        self._allowed: set[str] = set()
        self._widest_name = 0
        self._places = lay_out(*self.app.size, len(context.seats), fill=True)

    def compose(self) -> ComposeResult:
        return *self._rows, self._collections, self._hand

    def on_mount(self) -> None:
        self.app.terminal_answered.subscribe(self, self._link.answered, immediate=True)

    def fit(self, width: int, height: int) -> int:
        self._places = places = lay_out(width, height, len(self.context.seats), width < self.app.size.width)
        self._widest_name = max(map(len, map(card_name, BIRDS)))  # a new language fits it again
        parts: list[Widget] = [*self._rows, self._collections, self._hand]
        for part, area in zip(parts, (*places.rows, places.collections, places.hand), strict=True):
            part.styles.offset, part.styles.width, part.styles.height = area.offset, area.width, area.height
        self.changed()
        return places.spare

    def present(self, position: Position[View, Event]) -> None:
        if self.position is None or position.number != self.position.number:
            self._cursor.aiming, self._advice = False, None
        self._cursor.settle(position.view)
        if position.recap:
            self._latest = None
        self._latest = next((e for e in reversed(position.events) if isinstance(e, Laid)), self._latest)
        leaving = [] if position.recap else self._flights.leaving(position.events, position.view.seat)
        super().present(position)
        self._flights.send(leaving)
        if self.app.settings.animation:
            self.call_after_refresh(lambda: self._link.measure(now()))

    def draw(self, view: View) -> None:
        if (allowed := self._actions_in(view)) != self._allowed:
            self._allowed = allowed
            if self.is_attached:
                self.refresh_bindings()
        lay, latest, places, advice = self._cursor.lay, self._latest, self._places, self._advice
        marks = advice.marks if advice else ()
        longest = max(map(len, map(set, view.rows)))
        for number, widget in enumerate(self._rows):
            widget.show(
                RowModel(
                    view.rows[number],
                    places.row_card,
                    longest,
                    self._widest_name,
                    lay.species if lay else None,
                    lay.side if lay and lay.row == number else None,
                    tuple(
                        (sign, move) for sign, move in marks if isinstance(move, Lay) and move.row == number
                    ),
                    (latest.side, self.viewer.name(latest.seat)) if latest and latest.row == number else None,
                )
            )
        self._collections.show(CollectionsModel(view, self.context.seats, self.context.you, advice))
        chosen = self._cursor.species if self.in_play and self._stage not in ("waiting", "draw") else None
        self._hand.show(HandModel(view.hand, view.seat is None, places.hand_card, chosen, marks))

    def prompt(self, position: Position[View, Event]) -> Sequence[Line]:
        return narration.prompt(position, self.viewer, self._cursor.species, self._cursor.lay)

    def show_hint(self, hint: object) -> None:
        assert isinstance(hint, Hint)
        if not fits(hint, self._view):
            self.protest(notices.refusal("coach_failed"))
            return
        move = CUBIRDS.read_move(hint.move)
        if isinstance(move, Lay):
            self._cursor = Cursor(move.species, True, move.row, move.side)
        elif isinstance(move, Flock) and move.species:
            self._cursor.species = move.species
        self.mark(move, None, [Span(f"{part} ") for part in reason_for(hint, self._view, self.viewer)])

    def mark(self, better: object, played: object | None, note: Line) -> None:
        assert isinstance(better, Move) and isinstance(played, Move | None)
        self._cursor.aiming &= played is None  # or the ends would show that bird's captures
        self._advice = Advice(better, None if played == better else played, tuple(note))
        self.changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in self._allowed

    def action_step(self, by: int) -> None:
        self._cursor.step(self._view, by)
        self.changed()

    def action_pick(self, place: int) -> None:
        for species in list(self._view.hand)[place : place + 1]:
            self._choose(species)

    def action_aim(self) -> None:
        if self._cursor.species:
            self._choose(self._cursor.species)

    def action_move_aim(self, by: int) -> None:
        self._aim_at((self._cursor.row + by) % ROWS, self._cursor.side)

    def action_aim_row(self, row: int) -> None:
        self._aim_at(row, self._cursor.side)

    def action_aim_side(self, side: Side) -> None:
        self._aim_at(self._cursor.row, side)

    def action_put_back(self) -> None:
        self._cursor.aiming = False
        self.changed()

    def action_lay(self) -> None:
        self.play(self._cursor.lay)

    def action_draw(self) -> None:
        self.play(Draw(True))

    def action_no_draw(self) -> None:
        self.play(Draw(False))

    action_end_round = action_no_draw

    def action_flock(self) -> None:
        self.play(Flock(self._cursor.species))

    def action_no_flock(self) -> None:
        self.play(Flock(None))

    def action_play_hint(self) -> None:
        assert self._advice
        self.play(self._advice.better)

    def action_hint(self) -> None:
        """In a narrow window a hint covers the collections, so its key also puts it away."""
        assert self.position
        if self._advice and self.app.narrow:
            self.on_collections_clicked()
        else:
            self.post_message(self.Acted(AskHint(self.position.number)))

    def action_no_hint(self) -> None:
        self.action_refuse() if self.context.hints else self.protest(notices.refusal("no_hints"))

    def action_discards(self) -> None:
        self.post_message(self.Announced(_("Face up"), narration.face_up(self._view, self.viewer)))

    def action_refuse(self) -> None:
        self.protest(notices.refusal("not_seated" if self.context.you is None else "not_your_turn"))

    def on_collections_clicked(self) -> None:
        """On a hint, it puts the hint away."""
        if self._advice and self.in_play:
            self._advice = None
            self.changed()
        else:
            self.action_discards()

    def on_hand_clicked(self, event: Hand.Clicked) -> None:
        self._choose(event.species)

    def on_bird_row_end_clicked(self, event: BirdRow.EndClicked) -> None:
        """The first click on an end shows what it would capture, and the second lays."""
        lay = self._cursor.lay
        if self._stage == "waiting":
            self.action_refuse()
        elif self._view.phase != "lay":
            self.protest(_("You have already laid this turn."))
        elif lay and (lay.row, lay.side) == (event.row, event.side):
            self.play(lay)
        else:
            self._aim_at(event.row, event.side)

    @property
    def _view(self) -> View:
        assert self.position
        return self.position.view

    @property
    def _stage(self) -> str:
        if self.position is None or self._view.turn != self.context.you or self._view.phase == "over":
            return "waiting"
        if self._view.phase == "lay":
            return "aiming" if self._cursor.lay else "choosing"
        return self._view.phase

    def _may_move(self) -> bool:
        return super()._may_move() and self._link.round_trip_ms < SLOW_LINK_MS

    def _actions_in(self, view: View) -> set[str]:
        if view.phase == "over":
            return set()
        stage, cursor = self._stage, self._cursor
        allowed = {"discards", "no_hint", *(STAGES[stage] if self.in_play else ())}
        allowed.discard("end_round" if view.hand else "no_draw")
        if self.context.hints and stage != "waiting":
            allowed.add("hint")
        in_reach = (cursor.lay, Flock(cursor.species), Flock(None), Draw(True), Draw(False))
        if self.in_play and self._advice and self._advice.better in in_reach:
            allowed.add("play_hint")
        return allowed

    def _aim_at(self, row: int, side: Side) -> None:
        self._cursor.row, self._cursor.side, self._cursor.aiming = row, side, True
        self.changed()

    def _choose(self, species: Species) -> None:
        if self._stage == "waiting":
            self.action_refuse()
        elif self._stage == "draw":
            self.protest(_("First choose whether to draw."))
        elif species not in choosable(self._view):
            self.protest(notices.refusal("no_flock"))
        elif self._stage == "flock":
            self._cursor.species = species
        else:
            self._cursor.aim(self._view, species)
        self.changed()


KIT = Kit(CuBirdsBoard)
