"""The CuBirds table: four rows, the collections and the hand."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from cardtable.bots.cubirds.hint import Hint
from cardtable.net.client.news import Position
from cardtable.net.protocol.intents import AskHint
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.cards import BIRDS, Species
from cardtable.rules.cubirds.events import Event, Flocked, Laid
from cardtable.rules.cubirds.moves import Draw, Flock, Lay, Move, Side
from cardtable.rules.cubirds.state import ROWS
from cardtable.rules.cubirds.view import View
from cardtable.tui.cubirds.collections import Collections, CollectionsModel
from cardtable.tui.cubirds.cursor import Cursor, choosable
from cardtable.tui.cubirds.hand import Hand, HandCard
from cardtable.tui.cubirds.row import BirdRow, RowModel
from cardtable.tui.widgets.board import Board, Company
from cardtable.tui.widgets.footer import MINOR
from cardtable.tui.words import N_, _, notices
from cardtable.tui.words.cubirds import prompts
from cardtable.tui.words.cubirds.hints import hint_line
from cardtable.tui.words.game_words import GameWords
from cardtable.tui.words.spans import Line

# The heights of a card in a row and in the hand, and the width that they need; largest first.
CARD_HEIGHTS = ((9, 9, 128), (6, 9, 128), (6, 6, 80), (3, 6, 80), (2, 6, 80), (2, 4, 80))

_BIRD, _END = Binding.Group(N_("bird")), Binding.Group(N_("row end"))
# The actions that each stage of a turn allows.
_STAGES = {
    "waiting": {"refuse"},
    "choosing": {"step", "pick", "aim"},
    "aiming": {"move_aim", "aim_side", "aim_row", "lay", "put_back"},
    "draw": {"draw", "no_draw", "end_round"},
    "flock": {"step", "pick", "flock", "no_flock"},
}


class CuBirdsBoard(Board[View, Event]):
    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")
    IN_MENU = ("hint", "discards")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", N_("bird"), group=_BIRD),
        Binding("left", "aim_side('left')", N_("row end"), group=_END),
        Binding("up", "move_aim(-1)", N_("row end"), group=_END),
        Binding("down", "move_aim(1)", N_("row end"), group=_END),
        Binding("right,tab", "step(1)", N_("bird"), group=_BIRD),
        Binding("right", "aim_side('right')", N_("row end"), group=_END),
        Binding("d", "draw", N_("draw"), id="draw"),
        Binding("f", "flock", N_("flock"), id="flock"),
        Binding("n", "no_draw", N_("no draw"), id="decline"),
        Binding("n", "end_round", N_("end the round"), id="decline"),
        Binding("n", "no_flock", N_("not now"), id="decline"),
        Binding("enter", "play_hint", N_("play the hint")),
        Binding("enter,space", "aim", N_("choose")),
        Binding("enter,space", "lay", N_("lay")),
        Binding("escape,backspace", "put_back", N_("other bird")),
        Binding("h", "hint", N_("hint"), id="hint"),
        Binding("x", "discards", N_("discards"), id="discards", group=MINOR),
        Binding("h", "no_hint", show=False, id="hint"),
        Binding("up", "aim", show=False),
        Binding("enter", "draw", show=False),
        Binding("enter", "flock", show=False),
        *(Binding(str(place + 1), f"pick({place})", show=False) for place in range(len(BIRDS))),
        *(Binding(str(row + 1), f"aim_row({row})", show=False) for row in range(ROWS)),
        Binding("enter,space,left,right,up,down", "refuse", show=False),
    ]

    def __init__(self, words: GameWords[View, Event], company: Company) -> None:
        super().__init__(words, company)
        self._rows = [BirdRow(number) for number in range(ROWS)]
        self._collections, self._hand = Collections(), Hand()
        self._cursor = Cursor()
        self._latest: Laid | None = None
        self._hinted: Move | None = None
        self._allowed: set[str] = set()
        self._row_height, self._hand_height, self._width = CARD_HEIGHTS[-1]

    def compose(self) -> ComposeResult:
        return *self._rows, self._collections, self._hand

    def fit(self, width: int, height: int) -> int:
        grid = len(self.company.seats) + 1
        fits = (
            (row, hand)
            for row, hand, need in CARD_HEIGHTS
            if need <= width and ROWS * row + hand + grid <= height
        )
        self._row_height, self._hand_height = row, hand = next(fits, CARD_HEIGHTS[-1][:2])
        self._width = width
        spare = max(0, height - ROWS * row - hand - grid)
        gap = min(spare // (ROWS + 2), 1 if spare < 16 else 2)
        spare -= gap * ROWS
        around_hand = min(spare // 2, 2)
        around_grid = min(spare - around_hand, 3 if width == self.app.size.width else spare)
        for widget in self._rows:
            widget.styles.height, widget.styles.margin = row, (gap, 0, 0, 0)
        self._collections.styles.height = grid + around_grid
        self._hand.styles.height = hand + around_hand
        self.changed()
        return spare - around_hand - around_grid

    def present(self, position: Position[View, Event]) -> None:
        if self.position is None or position.number != self.position.number:
            self._cursor.aiming, self._hinted = False, None
        self._cursor.settle(position.view)
        if position.recap:
            self._latest = None
        for event in position.events:
            if isinstance(event, Laid):
                self._latest = event
                if event.captured and not position.recap:
                    self._rows[event.row].show_capture(event.side, event.captured)
            elif isinstance(event, Flocked) and not position.recap:
                self._collections.show_flock(event.seat, event.species)
        super().present(position)

    def draw(self, view: View) -> None:
        self._allowed = self._actions_in(view)
        lay, latest = self._cursor.lay, self._latest
        for number, widget in enumerate(self._rows):
            mark = (latest.side, self.viewer.name(latest.seat)) if latest and latest.row == number else None
            aimed = lay.side if lay and lay.row == number else None
            widget.show(
                RowModel(view.rows[number], self._row_height, lay.species if lay else None, aimed, mark)
            )
        self._collections.show(CollectionsModel(view, self.company.seats, self.company.you))
        chosen = self._cursor.species if self._stage in ("choosing", "aiming", "flock") else None
        self._hand.show(view, chosen, self._hand_height, self._width)

    def prompt(self, position: Position[View, Event]) -> Sequence[Line]:
        return prompts.prompt(position, self.viewer, self._cursor.species, self._cursor.lay)

    def show_hint(self, hint: object) -> None:
        assert isinstance(hint, Hint)
        self._hinted = move = CUBIRDS.read_move(hint.move)
        if isinstance(move, Lay):
            self._cursor = Cursor(move.species, True, move.row, move.side)
        elif isinstance(move, Flock) and move.species:
            self._cursor.species = move.species
        self.post_message(self.Jotted(hint_line(hint, self.viewer)))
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
        self.play(self._hinted)

    def action_hint(self) -> None:
        assert self.position
        self.post_message(self.Acted(AskHint(self.position.number)))

    def action_no_hint(self) -> None:
        self.action_refuse() if self.company.hints else self.protest(notices.refusal("no_hints"))

    def action_discards(self) -> None:
        self.post_message(self.Announced(_("Discards"), prompts.discards(self._view)))

    def action_refuse(self) -> None:
        self.protest(notices.refusal("not_seated" if self.company.you is None else "not_your_turn"))

    def on_hand_card_clicked(self, event: HandCard.Clicked) -> None:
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
        if self.position is None or self._view.turn != self.company.you or self._view.phase == "over":
            return "waiting"
        if self._view.phase == "lay":
            return "aiming" if self._cursor.lay else "choosing"
        return self._view.phase

    def _actions_in(self, view: View) -> set[str]:
        if view.phase == "over":
            return set()
        stage, cursor = self._stage, self._cursor
        allowed = {"discards", "no_hint", *(_STAGES[stage] if self.in_play else ())}
        allowed.discard("end_round" if view.hand else "no_draw")
        if self.company.hints and stage != "waiting":
            allowed.add("hint")
        if self._hinted and self._hinted in (
            cursor.lay,
            Flock(cursor.species),
            Flock(None),
            Draw(True),
            Draw(False),
        ):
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
