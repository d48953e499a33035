"""The boxes over a table: pausing, leaving, confirming an action, the score, the seats and whom to mute."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import replace
from textual.binding import Binding, BindingType

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import LEVELS
from cardtable.net.client import Session
from cardtable.net.client.chat import ANNOUNCER
from cardtable.net.protocol import intents
from cardtable.net.protocol.intents import Concede, TableIntent, TakeSeat
from cardtable.net.protocol.messages import TableView
from cardtable.tui import actions
from cardtable.tui.screens import routes
from cardtable.tui.screens.dialogs import Choose, MenuDialog
from cardtable.tui.sheets.report import ReportSheet, reportable
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.touch import TouchButton
from cardtable.tui.words import _, evening, level_name
from cardtable.tui.words.spans import Line, Span, shortened, wrapped
from cardtable.tui.words.table import seat_at, seat_note, strength

SCORE_WIDTH = 38
BOX_WIDTH, AROUND_THE_LINES = 62, 7
MOST_SCORE_LINES = 17
HEAD_STARTS = [ms for ms in range(0, intents.MAX_HEAD_START_MS + 1, 25) if ms <= 200 or ms % 50 == 0]


class PauseDialog(Choose):
    """The pause of solo play, which stops under any dialog."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("p", "close", show=False, id="pause")]

    def __init__(self) -> None:
        super().__init__(_("Paused"), "", [Item(_("Back to the game"))])


class LeaveDialog(Choose):
    def __init__(self, table: TableView, solo: bool, go: Callable[[], object]) -> None:
        text = evening.cost_of_leaving(table, solo)
        super().__init__(_("Leave this game?"), text, [Item(_("Stay")), Item(_("Leave"), go)])


class ActionDialog(MenuDialog):
    """A choice among intents that the host listed. It sends the one that the player saw, or none.

    A choice that lapses keeps its place, and the dialog stays up, so that Enter never falls on another.
    """

    def __init__(
        self,
        session: Session,
        heading: str,
        text: str,
        choices: Sequence[tuple[Item, TableIntent]],
        cancel: str = "",
        cursor: object = None,
    ) -> None:
        """`cancel` labels a first line that only closes it. `cursor` is the key of the line to start on."""
        super().__init__(heading, text, session)
        self._choices, self._cancel, self._cursor = choices, cancel, cursor

    def paragraphs(self) -> Sequence[Line]:
        return super().paragraphs() if self._is_possible else [[Span(_(actions.NO_LONGER_POSSIBLE))]]

    def items(self) -> Sequence[Item]:
        if not self._is_possible:
            return [Item(_("OK"), self.action_close, key="lapsed")]
        items = [
            item._replace(
                choose=partial(self._send, intent),
                ink=None if actions.is_listed(self.session, intent) else "dim",
            )
            for item, intent in self._choices
        ]
        return [Item(self._cancel, self.action_close), *items] if self._cancel else items

    def draw(self) -> None:
        super().draw()
        if any(item.key == str(self._cursor) for item in self.menu.items):
            self.menu.move_to(str(self._cursor))
            self.call_after_refresh(self.menu.scroll_to_highlight)
        self._cursor = None

    @property
    def _is_possible(self) -> bool:
        return any(actions.is_listed(self.session, intent) for _item, intent in self._choices)

    def _send(self, intent: TableIntent) -> None:
        if actions.is_listed(self.session, intent):
            self.close_and(partial(self.session.act, intent))
        else:
            self.tell(_(actions.NO_LONGER_POSSIBLE))


class ConcedeDialog(ActionDialog):
    def __init__(self, session: Session, table: TableView, concede: Concede) -> None:
        cost, choice = evening.cost_of_conceding(table), Item(_(actions.CONCEDE.label))
        super().__init__(session, _("Concede this game?"), cost, [(choice, concede)], _("Play on"))


class CallOffDialog(ActionDialog):
    def __init__(self, session: Session, call_off: intents.CallOff) -> None:
        cost, choice = evening.cost_of_calling_off(), Item(_(actions.CALL_OFF.label))
        super().__init__(session, _("Call this game off?"), cost, [(choice, call_off)], _("Play on"))


class ResumeDialog(ActionDialog):
    def __init__(self, session: Session, table: TableView, resume: TableIntent) -> None:
        who = _("{name} asked for a pause.").format(name=evening.name_at(table, table.paused_by))
        super().__init__(session, _("End the pause?"), who, [(Item(_("Play on")), resume)], _("Keep waiting"))


class JoinDialog(ActionDialog):
    def __init__(self, session: Session, table: TableView, take: TakeSeat) -> None:
        choice = Item(_("Take {name}'s seat").format(name=evening.name_at(table, take.seat)))
        super().__init__(session, _("Join this game?"), "", [(choice, take)], _("Keep watching"))


class _Sheet(Choose):
    def __init__(self, heading: str, lines: Sequence[Line]) -> None:
        super().__init__(heading, "", [Item(_("OK"))])
        self._lines = lines

    def paragraphs(self) -> Sequence[Line]:
        return self._lines


class ScoreDialog(_Sheet):
    def __init__(self, table: TableView) -> None:
        lines = evening.score_sheet(table, SCORE_WIDTH, evening.name_at(table, table.you))
        super().__init__(evening.score_heading(table), lines[:MOST_SCORE_LINES])


class MissedDialog(_Sheet):
    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__(_("Since you left"), lines)

    def paragraphs(self) -> Sequence[Line]:
        """The latest that fit."""
        width, height = self.app.size
        lines = [part for line in self._lines for part in wrapped(line, min(width, BOX_WIDTH) - 4)]
        room = height - AROUND_THE_LINES
        if len(lines) <= room:
            return lines
        return [[Span(_("The log has what came before these."), "dim")], *lines[1 - room :]]


class MutesDialog(MenuDialog):
    def heading(self) -> str:
        return _("Mute")

    def paragraphs(self) -> Sequence[Line]:
        why = _("Silenced: a newcomer at the address of someone you muted. Choose them to hear them.")
        return [[Span(why, "dim")]] if self.session.chat.silenced else []

    def touch_buttons(self) -> Sequence[TouchButton]:
        return ()

    def items(self) -> Sequence[Item]:
        chat = self.session.chat
        states = dict.fromkeys(chat.muted, _("muted")) | dict.fromkeys(chat.silenced, _("silenced"))
        people = [
            Item(name, partial(self._toggle, who, name), states.get(who, ""), key=who)
            for who, name in self._people().items()
        ]
        report = Item(_("Report a line"), partial(self.post_message, routes.OpenSheet(ReportSheet)))
        everyone = Item(_("Everyone"), self._toggle_all, _("muted") * chat.all_muted)
        return [everyone, *people, *[report] * bool(reportable(self.session))]

    def _people(self) -> dict[str, str]:
        """By speaker, the latest name of each person who is here, has spoken or is muted."""
        session, table = self.session, self.session.table
        named = [(said.name, said.speaker) for said in (*session.club.chat.lines, *session.chat.lines)]
        if table:
            named += [(seat.name, seat.speaker) for seat in table.seats if seat and not seat.bot]
            named += zip(table.watchers, table.watcher_speakers, strict=False)
        else:
            named += [(person.name, person.speaker) for person in session.lobby.here]
        people = {speaker: name for name, speaker in named}
        unheard = session.chat.muted | session.chat.silenced
        people |= {who: name for who, name in unheard.items() if who not in people}
        return {who: name for who, name in people.items() if who not in (session.welcome.speaker, ANNOUNCER)}

    def _toggle_all(self) -> None:
        self.session.mute_everyone(not self.session.chat.all_muted)
        self.redraw()

    def _toggle(self, who: str, name: str) -> None:
        chat = self.session.chat
        self.session.mute(who, name, who not in chat.muted and who not in chat.silenced)
        self.redraw()


def _seat_item(table: TableView, number: int) -> Item:
    seat = table.seats[number]
    name, note = (seat.name, seat_note(seat, table.setup.game)) if seat else (_("free seat"), "")
    return Item(f"{number + 1}  {name}", value=note, key=str(number))


class SeatsDialog(MenuDialog):
    def __init__(self, session: Session) -> None:
        super().__init__(_("Seats"), session=session)

    def items(self) -> Sequence[Item]:
        if (table := self.session.table) is None:
            return []
        numbers = range(len(table.seats))
        return [_seat_item(table, n)._replace(choose=partial(self._open, table, n)) for n in numbers]

    def _open(self, table: TableView, number: int) -> None:
        self.app.push_screen(SeatDialog(self.session, table, number))


class SeatDialog(MenuDialog):
    """The actions about one seat and its occupant. It closes if the seat changes hands."""

    def __init__(self, session: Session, table: TableView, number: int) -> None:
        super().__init__(session=session)
        self._table, self._number = table, number

    def heading(self) -> str:
        seat = self._table.seats[self._number]
        name = shortened(seat.name, 24) if seat else _("free seat")
        return _("Seat {n}: {name}").format(n=self._number + 1, name=name)

    def draw(self) -> None:
        table, number = self.session.table, self._number
        if table and number < len(table.seats) and table.occupant(number) == self._table.occupant(number):
            self._table = table
            super().draw()
        else:
            self.call_later(self.action_close)

    def items(self) -> Sequence[Item]:
        table, number = self._table, self._number
        items = [
            Item(_(action.label), partial(self._choose, table, listed))
            for action, listed in actions.for_seat(table, number).items()
        ]
        if (seat := table.seats[number]) and seat.speaker:
            profile = routes.OpenProfile(seat.speaker)
            items.append(Item(_("See the profile"), partial(self.app.post_message, profile)))
        items.append(Item(_("Back")))
        return [item._replace(choose=partial(self.close_and, item.choose), key=item.label) for item in items]

    def _choose(self, table: TableView, listed: Sequence[Any]) -> None:
        """Sends the intent, or first asks for what the player has yet to choose or confirm."""
        session, seat, ask = self.session, table.seats[self._number], self.app.push_screen
        match intent := listed[0]:
            case intents.GiveSeat():
                gifts = [(Item(actions.watcher_name(table, gift)), gift) for gift in listed]
                ask(ActionDialog(session, _("Who gets the seat?"), "", gifts))
            case intents.SwapSeats():
                swaps = [(_seat_item(table, actions.other_seat(swap, self._number)), swap) for swap in listed]
                ask(ActionDialog(session, _(actions.SWAP.label), "", swaps))
            case intents.AddBot():
                ask(_strength_dialog(session, table, intent))
            case intents.SetHeadStart():
                ask(_head_start_dialog(session, intent))
            case intents.ClearSeat() if seat and not seat.bot:
                text = _("{name} will not be able to come back to this table.").format(name=seat.name)
                ask(
                    ActionDialog(
                        session, _("Remove a player"), text, [(Item(_("Remove")), intent)], _("Back")
                    )
                )
            case intents.StandUp(number) if number == table.you == table.creator:
                cost, choice = evening.cost_of_standing_up(table), Item(_(actions.STAND_UP.label))
                ask(ActionDialog(session, _("Give up the table?"), cost, [(choice, intent)], _("Stay")))
            case _:
                session.act(intent)


def _strength_dialog(session: Session, table: TableView, add: intents.AddBot) -> ActionDialog:
    setup, seat = table.setup, seat_at(table, add.seat)
    ladder = ROSTERS[setup.game].ladder

    def choice(rung: int) -> tuple[Item, intents.AddBot]:
        level = level_name(ladder.bot(rung)) if ladder.speeds_ms and ladder.bot(rung) in LEVELS else ""
        item = Item(strength(setup.game, rung), value=level, key=str(rung))
        return item, replace(add, level=ladder.nearest_level(rung), rung=rung)

    rung, level = (seat.rung, seat.bot) if seat and seat.bot else (setup.rung, setup.level)
    text = _("Its usual reaction time: the lower, the harder.") if ladder.speeds_ms else ""
    choices = [*map(choice, ladder.rungs)]
    return ActionDialog(session, _("The bot's strength"), text, choices, cursor=rung or ladder.rung_of(level))


def _head_start_dialog(session: Session, present: intents.SetHeadStart) -> ActionDialog:
    choices = [
        (Item(_("{n} ms").format(n=ms) if ms else _("off"), key=str(ms)), replace(present, ms=ms))
        for ms in HEAD_STARTS
    ]
    text = _("It is taken off each of their times. Everyone sees it, and the game is not rated.")
    return ActionDialog(session, _(actions.HEAD_START.label), text, choices, cursor=present.ms)
