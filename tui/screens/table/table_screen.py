"""The base of a game's screen and of the screen between games: the table's keys, chat and questions."""

import time
from collections.abc import Sequence

from rich.cells import cell_len
from textual.binding import Binding
from textual.timer import Timer

from cardtable.net.client import Session
from cardtable.net.client.news import News, Position
from cardtable.net.protocol.intents import Answer, Rematch, TableIntent
from cardtable.net.protocol.messages import TableView
from cardtable.tui import actions
from cardtable.tui.games import kit
from cardtable.tui.screens import routes
from cardtable.tui.screens.page import Page
from cardtable.tui.screens.table.invite import InviteScreen
from cardtable.tui.widgets.chat import Chat
from cardtable.tui.widgets.draft import Draft
from cardtable.tui.widgets.touch import TouchButton
from cardtable.tui.words import _, evening, notices
from cardtable.tui.words.lobby import invitation_sides
from cardtable.tui.words.spans import Line, Span, button
from cardtable.tui.words.table import MINUTE


def key_for(name: str, group: Binding.Group | None = None, priority: bool = False) -> Binding:
    """The binding of one of `actions.WITH_KEYS`. Its screen enables it while the host lists it."""
    action = actions.WITH_KEYS[name]
    return Binding(
        action.keys, f"ask('{name}')", action.button, id=action.binding_id, group=group, priority=priority
    )


def unlisted_key_for(name: str) -> Binding:
    """The same key, left out of the footer. It always answers, if only to say why nothing can be done."""
    action = actions.WITH_KEYS[name]
    return Binding(action.keys, f"ask_anyway('{name}')", show=False, id=action.binding_id)


# They come after a screen's own bindings of these keys, and so run only while those are off.
KEYS_EXPLAINED = (
    Binding("t", "explain('solo')", show=False, id="chat"),
    Binding("i", "explain('solo')", show=False, id="invite"),
    Binding("g", "explain('slow')", show=False, id="next_game"),
)


class TableScreen(Page):
    shows_invitations = False  # a question from the table comes first

    def __init__(self, session: Session, table: TableView, draft: Draft) -> None:
        super().__init__(session)
        self.draft = draft
        self.table, self.offers = table, _offers(table)  # the session's view may be of the next game already
        self.chat = None if session.solo else Chat(session, draft, at_leisure=table.status != "playing")
        self._ticker: Timer | None = None
        self._question_changed = float("-inf")

    def take(self, table: TableView) -> None:
        """Follows a newer view, and rings if it brings a question."""
        asked = self.offers.get("allow")
        self.table, self.offers = table, _offers(table)
        if self.offers.get("allow") == asked:
            return
        if asked or evening.new_terms(table):  # "Play again" agrees to those, and was there before
            self._question_changed = time.monotonic()
        if "allow" in self.offers and self.app.settings.bell:
            self.app.bell()

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, TableView | Position):
            self._call_player()
        if self.chat:
            self.chat.hear(news)

    def send(self, intent: TableIntent) -> None:
        unread = (
            "allow" in self.offers and time.monotonic() < self._question_changed + actions.READING_SECONDS
        )
        if unread and isinstance(intent, Answer | Rematch):
            self.tell(_(actions.QUESTION_CHANGED))
        elif problem := actions.send(self.session, intent):
            self.tell(problem)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("chat", "invite"):
            return not (self.session.solo or (action == "invite" and self.table.setup.daily))
        return action != "next_game" or bool(self.table.setup.turn_days and self.session.next_slow_game)

    def action_ask_anyway(self, name: str) -> None:
        """Sends the intent that a key stands for, or says why that is not possible."""
        if intent := self.offers.get(name):
            self.send(intent)
        else:
            self.tell(_(actions.WITH_KEYS[name].impossible))

    def action_explain(self, kind: str) -> None:
        """Says why one of `KEYS_EXPLAINED` does nothing at this kind of table."""
        if kind == "solo" and not self.session.solo:
            self.tell(notices.refusal("daily_alone"))
        elif kind == "solo":
            self.tell(_("Chat and invitations need a host: this is solo play."))
        elif self.table.setup.turn_days:
            self.tell(_("No other slow game is waiting for your move."))

    def action_chat(self) -> None:
        if self.chat:
            self.chat.open()

    def action_invite(self) -> None:
        self.app.push_screen(InviteScreen(self.session, self.table))

    def action_next_game(self) -> None:
        if game := self.session.next_slow_game:
            self.session.go_to_slow_game(game)

    def on_mount(self) -> None:
        self._call_player()

    def on_chat_muting(self) -> None:
        self.post_message(routes.OpenMutes())

    def keep_time(self, ends: float | None) -> None:
        """Draws the screen again when a clock that runs until `ends` next changes."""
        if self._ticker:
            self._ticker.stop()
        if ends and (left := ends - time.monotonic()) > 0:
            step = 1 if left < evening.SECONDS_SHOWN_FROM + MINUTE else MINUTE
            self._ticker = self.set_timer(left % step + 0.01, self.redraw)

    def asked(self) -> str:
        return evening.question(self.table) or super().asked()

    def answers(self) -> Sequence[TouchButton]:
        if not evening.question(self.table):
            return super().answers()
        allow, refuse = (_(action.button) for action in actions.answers(self.table))
        return [TouchButton(allow, "allow"), TouchButton(refuse, "refuse")]

    def question_bar(self) -> tuple[Line, Line] | None:
        """A question from the table, an announcement or an invitation, as the two sides of the title bar."""
        if not self.app.narrow and (question := evening.question(self.table)):
            return [Span(f" {question} ", surface="alert", bold=True)], self._keys_to_answer()
        if self.announcement:
            return self.announcement, []
        invitation = self.invitation
        return invitation_sides(invitation, self.app.size.width, self.app.HAS_KEYS) if invitation else None

    def question_prompt(self) -> list[Line]:
        """The table's question as a prompt, in a narrow window whose title bar has no room for it."""
        if not (self.app.narrow and (question := evening.question(self.table))):
            return []
        rest_of_line = "\u00a0" * (self.app.size.width - 2 - cell_len(question))
        return [[Span(question + rest_of_line, surface="alert", bold=True), *self._keys_to_answer()]]

    def _keys_to_answer(self) -> Line:
        if not self.app.HAS_KEYS:
            return []
        allow, refuse = self.answers()
        no = self.app.cap(self.app.REFUSE_KEY)
        return [*button("^Y", allow.label + " ", allow.name), *button(no, refuse.label, refuse.name)]

    def _call_player(self) -> None:
        """Asks for the player's attention if they are wanted at the table, and stops asking if not."""
        self.app.want_attention(evening.call(self.session, kit(self.table.setup.game).takes_turns))


def _offers(table: TableView) -> dict[str, TableIntent]:
    """The listed intent for each key. It is worked out once for a view, and not at each key."""
    return {name: intent for name, action in actions.WITH_KEYS.items() if (intent := action.offered(table))}
