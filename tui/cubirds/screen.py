"""The CuBirds table."""

from collections.abc import Iterable, Sequence
from functools import partial

import msgspec
from textual.widget import Widget

from cardtable.bots.cubirds.hint import Hint
from cardtable.net.protocol.intents import AskHint, Play
from cardtable.net.protocol.messages import HintGiven, Message
from cardtable.net.protocol.payloads import read_payload
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.cards import Species, flock_worth, size, spread
from cardtable.rules.cubirds.events import Event, Flocked, Laid
from cardtable.rules.cubirds.moves import Draw, Flock, Lay, Move, Side
from cardtable.rules.cubirds.state import ROWS
from cardtable.rules.cubirds.view import View
from cardtable.rules.game import Outcome
from cardtable.tui.cubirds import words
from cardtable.tui.cubirds.cards import HandModel, HandWidget, RowModel, RowWidget
from cardtable.tui.cubirds.choosing import Choice, choosable, lay_prompts
from cardtable.tui.cubirds.collections import Collections, CollectionsModel
from cardtable.tui.cubirds.hints import reason_for
from cardtable.tui.cubirds.standings import standings
from cardtable.tui.pages.dialogs import announcement
from cardtable.tui.play.feed import Feed, Frame
from cardtable.tui.play.screen import GamePage
from cardtable.tui.widgets.bars import Action
from cardtable.tui.widgets.spans import Line, Span, button
from cardtable.tui.words import _, cards, notices

# The heights of a card in a row and in the hand, and the width that they need; largest first.
CARD_HEIGHTS = ((9, 9, 128), (6, 9, 128), (6, 6, 80), (3, 6, 80), (2, 6, 80), (2, 4, 80))


class CuBirdsPage(GamePage[View, Event]):
    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self._rows = [
            RowWidget(number, self._click_end, self.cardtable.look.display.depth) for number in range(ROWS)
        ]
        self._collections, self._hand = Collections(), HandWidget(self._click_species)
        self._choice = Choice()
        self._latest: Laid | None = None
        self._hinted: Move | None = None
        self._row_height, self._hand_height = CARD_HEIGHTS[-1][:2]

    @property
    def _view(self) -> View:
        assert self.frame
        view: View = self.frame.view
        return view

    def board(self) -> Iterable[Widget]:
        return *self._rows, self._collections, self._hand

    def fit_board(self, width: int, height: int) -> int:
        grid = len(self.feed.seats) + 1
        fits = (
            (row, hand)
            for row, hand, need in CARD_HEIGHTS
            if need <= width and ROWS * row + hand + grid <= height
        )
        self._row_height, self._hand_height = row, hand = next(fits, CARD_HEIGHTS[-1][:2])
        spare = max(0, height - ROWS * row - hand - grid)
        gap = min(spare // (ROWS + 2), 1 if spare < 16 else 2)
        spare -= gap * ROWS
        around_hand = min(spare // 2, 2)
        around_grid = min(spare - around_hand, 3 if self._strip.display else spare)
        for widget in self._rows:
            widget.styles.height, widget.styles.margin = row, (gap, 0, 0, 0)
        self._collections.styles.height = grid + around_grid
        self._hand.styles.height = hand + around_hand
        return spare - around_hand - around_grid

    def take(self, frame: Frame) -> None:
        if self.frame is None or frame.position != self.frame.position:
            self._choice.aiming, self._hinted = False, None
        self._choice.settle(frame.view)
        if frame.recap:
            self._latest = None
        for event in frame.events:
            if isinstance(event, Laid):
                self._latest = event
                if event.captured and not frame.recap:
                    self._rows[event.row].show_capture(event.side, event.captured)
            elif isinstance(event, Flocked) and not frame.recap:
                self._collections.show_flock(event.seat, event.species)

    def draw_board(self, view: View) -> None:
        lay, latest = self._choice.lay, self._latest
        for number, widget in enumerate(self._rows):
            mark = (latest.side, self.name_of(latest.seat)) if latest and latest.row == number else None
            aimed = lay.side if lay and lay.row == number else None
            widget.show(
                RowModel(view.rows[number], self._row_height, lay.species if lay else None, aimed, mark)
            )
        self._collections.show(CollectionsModel(view, self.feed.seats, self.feed.you))
        choosing = self._is_your_turn(view) and view.phase != "draw"
        empty = _("You are watching: every hand is hidden.") if view.seat is None else _("No cards in hand.")
        self._hand.show(
            HandModel(view.hand, self._hand_height, self._choice.species if choosing else None, empty)
        )

    def status(self, view: View) -> Line:
        piles = _("deck {deck} · discards {discards}").format(
            deck=view.deck_size, discards=size(view.discard)
        )
        return [Span(piles, "dim", press=self._show_discards)]

    def prompts(self, view: View) -> Sequence[Line]:
        if not self._is_your_turn(view):
            return [[Span(_("{name} is playing…").format(name=self.name_of(view.turn)))]]
        if view.phase == "lay":
            return lay_prompts(view, self._choice)
        yes, no = self._answers(view)
        if view.phase == "draw":
            question = _("No capture. Draw two cards?") if view.hand else _("Draw two, or end the round?")
        else:
            assert self._choice.species
            held = view.hand[self._choice.species]
            worth = flock_worth(self._choice.species, held)
            question = _("Flock {birds} to collect {n}?").format(
                birds=words.birds(self._choice.species, held), n=worth
            )
        buttons = [
            span
            for action in (yes, no)
            for span in (Span("  "), *button(action.cap, action.label, action.run))
        ]
        return [[Span(question, "accent", bold=True), *buttons]]

    def play_actions(self, view: View) -> list[Action]:
        hinted, choice = self._hinted, self._choice
        if hinted and hinted in (choice.lay, Flock(choice.species), Flock(None), Draw(True), Draw(False)):
            follow = Action(("enter",), partial(self._play, hinted), _("play the hint"), _("Enter"))
            return [follow, *(action for action in self._own_actions(view) if action.cap != follow.cap)]
        return self._own_actions(view)

    def _own_actions(self, view: View) -> list[Action]:
        choice = self._choice
        if not self._is_your_turn(view):
            return [Action(("enter", "space", "left", "right", "up", "down"), self._refuse)]
        if view.phase == "draw":
            return list(self._answers(view))
        if lay := choice.lay:
            return [
                Action((), self._refuse, _("row end"), "←↑↓→"),
                Action(("up",), partial(self._aim_at, (lay.row - 1) % ROWS, lay.side)),
                Action(("down",), partial(self._aim_at, (lay.row + 1) % ROWS, lay.side)),
                Action(("left",), partial(self._aim_at, lay.row, "left")),
                Action(("right",), partial(self._aim_at, lay.row, "right")),
                *(Action((str(row + 1),), partial(self._aim_at, row, lay.side)) for row in range(ROWS)),
                Action(("enter", "space"), partial(self._play, lay), _("lay"), _("Enter")),
                Action(("escape", "backspace"), self._put_back, _("other bird"), _("Esc")),
            ]
        picks = [
            Action((), self._refuse, _("bird") if len(choosable(view)) > 1 else "", "←→"),
            Action(("left",), partial(choice.step, view, -1)),
            Action(("right", "tab"), partial(choice.step, view, 1)),
            *(
                Action((str(place),), partial(self._click_species, bird))
                for place, bird in enumerate(view.hand, 1)
            ),
        ]
        if view.phase == "flock":
            return [*picks, *self._answers(view)]
        assert choice.species
        return [
            *picks,
            Action(
                ("enter", "space", "up"), partial(choice.aim, view, choice.species), _("choose"), _("Enter")
            ),
        ]

    def other_actions(self, view: View) -> list[Action]:
        offered = self.feed.hints and self._is_your_turn(view)
        return [
            self.bound("hint", self._ask_hint, _("hint") if offered else ""),
            self.bound("discards", self._show_discards, _("discards")),
        ]

    def crib(self) -> Sequence[Line]:
        return [
            [Span(_("Win with 7 species, or 3 birds each of 2 species."))],
            [Span("×3 4/6 ", "accent"), Span(_("you hold 3; a flock takes 4, a big one 6."), "dim")],
            [Span(" ! ", surface="alert"), Span(" " + _("one flock from winning"), "dim")],
        ]

    def narrate(self, event: Event) -> Line | None:
        return words.narrate(event, self.name_of)

    def explain(self, view: View, outcome: Outcome) -> Sequence[Line]:
        return standings(view, outcome, self.name_of)

    def hear(self, message: Message) -> None:
        super().hear(message)
        if isinstance(message, HintGiven) and self.frame and message.position == self.frame.position:
            self._show_hint(read_payload(message.hint, Hint))

    def _is_your_turn(self, view: View) -> bool:
        return view.turn == self.feed.you and view.phase != "over"

    def _answers(self, view: View) -> tuple[Action, Action]:
        if view.phase == "draw":
            return (
                self.bound("draw", partial(self._play, Draw(True)), _("draw"), "enter"),
                self.bound(
                    "decline",
                    partial(self._play, Draw(False)),
                    _("no draw") if view.hand else _("end the round"),
                ),
            )
        return (
            self.bound("flock", partial(self._play, Flock(self._choice.species)), _("flock"), "enter"),
            self.bound("decline", partial(self._play, Flock(None)), _("not now")),
        )

    def _play(self, move: Move) -> None:
        assert self.frame
        self.feed.send(Play(self.frame.position, msgspec.to_builtins(move)))

    def _refuse(self) -> None:
        self.tell(notices.refusal("not_seated" if self.feed.you is None else "not_your_turn"))

    def _aim_at(self, row: int, side: Side) -> None:
        self._choice.row, self._choice.side, self._choice.aiming = row, side, True

    def _put_back(self) -> None:
        self._choice.aiming = False

    def _click_species(self, species: Species) -> None:
        view = self._view
        if not self._is_your_turn(view):
            self._refuse()
        elif view.phase == "lay":
            self._choice.aim(view, species)
        elif view.phase == "draw":
            self.tell(_("First choose whether to draw."))
        elif species in choosable(view):
            self._choice.species = species
        else:
            self.tell(notices.refusal("no_flock"))

    def _click_end(self, row: int, side: Side) -> None:
        """The first click on an end shows what it would capture, and the second lays."""
        lay = self._choice.lay
        if not self._is_your_turn(self._view):
            self._refuse()
        elif self._view.phase != "lay":
            self.tell(_("You have already laid this turn."))
        elif lay and (lay.row, lay.side) == (row, side):
            self._play(lay)
        else:
            self._aim_at(row, side)

    def _ask_hint(self) -> None:
        if not self.feed.hints:
            self.tell(notices.refusal("no_hints"))
        elif self.frame and self._is_your_turn(self._view):
            self.feed.send(AskHint(self.frame.position))
        else:
            self._refuse()

    def _show_hint(self, hint: Hint) -> None:
        move = CUBIRDS.read_move(hint.move)
        if isinstance(move, Lay):
            self._choice = Choice(move.species, True, move.row, move.side)
        elif isinstance(move, Flock) and move.species:
            self._choice.species = move.species
        self._hinted = move
        reason = reason_for(hint, partial(self.name_of, width=12))
        self.jot(_("Hint: {move}. {reason}").format(move=words.describe(move), reason=reason))

    def _show_discards(self) -> None:
        discards = spread(self._view.discard)
        text = (
            f"{cards(len(discards))}. {words.assorted(discards)}."
            if discards
            else _("Nothing is discarded yet.")
        )
        self.open(announcement(_("Discards"), text))
