"""Opening a table, or changing one: the game, the seats, the options and the bots, in one dialog."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from cardtable.net.client import Session
from cardtable.net.client.news import News
from cardtable.net.protocol.club_messages import Person
from cardtable.net.protocol.intents import ChangeSetup, Setup
from cardtable.net.protocol.messages import Refused, TableView
from cardtable.tui import actions
from cardtable.tui.prefs.fields import Command, Field
from cardtable.tui.prefs.settings import for_solo
from cardtable.tui.prefs.setup_form import FIRST_TABLE, SetupForm
from cardtable.tui.screens.dialogs import Dialog
from cardtable.tui.widgets.form import Form
from cardtable.tui.words import N_, _
from cardtable.tui.words.games import WORDS
from cardtable.tui.words.spans import Line, Span, shortened

OPENING_SECONDS = 0.3  # for which the dialog may stay up, so that the table follows it with no menu between


class _SetupDialog(Dialog):
    def __init__(self, session: Session, setup: Setup, game: str, people: int = 1) -> None:
        super().__init__(session=session)
        self._rows = SetupForm(session, setup, self.redraw, people)
        self._rows.change_game(game)
        self._form = Form(self._fields())

    def confirm_label(self) -> str:
        raise NotImplementedError

    def action_confirm(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.session.club.ask_profile()  # for where `auto` stands

    def contents(self) -> ComposeResult:
        yield self._form

    def draw(self) -> None:
        super().draw()
        self._form.show(self._fields())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enter confirms from any line, unless a list has dropped down."""
        if action == "confirm":
            return not isinstance(self.focused, OptionList)
        return super().check_action(action, parameters)

    def _fields(self) -> list[Field]:
        blurb = WORDS[self._rows.setup.game].blurb()
        return [
            Command("confirm", self.confirm_label(), self.action_confirm, note=blurb),
            *self._rows.fields(),
        ]


class NewTableDialog(_SetupDialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "confirm", N_("start"), priority=True)]

    def __init__(self, session: Session, last: Setup | None, game: str | None, guest: Person | None) -> None:
        self._guest = guest
        setup = last or FIRST_TABLE
        if guest:
            setup = replace(setup, bots=min(setup.bots, setup.seats - 2))
        wishes = (wish for wish in (game, setup.game, *session.games) if wish in session.games)
        super().__init__(session, setup, next(wishes) or "", people=2 if guest else 1)

    def heading(self) -> str:
        if self._guest:
            return _("A table for you and {name}").format(name=shortened(self._guest.name, 14))
        return _("New table")

    def confirm_label(self) -> str:
        if self._guest:
            return _("Open it and invite")
        return _("Start the game") if self.session.solo else _("Open the table")

    def action_confirm(self) -> None:
        setup, pace = self._rows.setup, self.app.settings.pace
        self.app.change_settings(quietly=True, last_table=setup)
        setup = for_solo(setup, pace) if self.session.solo else replace(setup, pace=pace)
        self.close_and(partial(self._open, setup))

    def _open(self, setup: Setup) -> None:
        session, guest = self.session, self._guest

        def invite_once_seated(news: News) -> None:
            if isinstance(news, TableView | Refused):
                stop()
            if isinstance(news, TableView) and guest:
                session.club.invite(guest.speaker)

        stop = session.subscribe(invite_once_seated)
        session.open_table(setup)
        self.app.linger_for_answer(OPENING_SECONDS)


class ChangeTableDialog(_SetupDialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "confirm", N_("OK"), priority=True)]

    def __init__(self, session: Session, table: TableView) -> None:
        setup, people = actions.setup_as_seated(table)
        super().__init__(session, setup, setup.game, people)

    def paragraphs(self) -> Sequence[Line]:
        possible = actions.is_listed(self.session, ChangeSetup(self._rows.setup))
        return [] if possible else [[Span(_(actions.NO_LONGER_POSSIBLE), "bad")]]

    def heading(self) -> str:
        return _("The next game")

    def confirm_label(self) -> str:
        return _("Change the table")

    def action_confirm(self) -> None:
        setup = self._rows.setup
        setup = for_solo(setup, setup.pace) if self.session.solo else setup
        self.close_and(partial(self.session.act, ChangeSetup(setup)))
