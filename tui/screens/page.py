"""What every screen shares: news from its session, notices, and a window that is too small."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Literal, Protocol, runtime_checkable

from textual import getters
from textual.binding import BindingType
from textual.dom import DOMNode
from textual.geometry import Region
from textual.message import Message
from textual.timer import Timer

from cardtable.net.client import Session
from cardtable.net.client.news import News
from cardtable.net.protocol.club_messages import Invitation
from cardtable.net.protocol.messages import Refused
from cardtable.tui.internals.screen import TunedScreen
from cardtable.tui.screens import routes
from cardtable.tui.themed_app import SMALLEST_NARROW, SMALLEST_WIDE, ThemedApp
from cardtable.tui.widgets.bars import AnnouncementBar, Bar, InvitationBar
from cardtable.tui.widgets.text import StyledText
from cardtable.tui.widgets.touch import TouchButton
from cardtable.tui.words import _, lobby, notices
from cardtable.tui.words.spans import Line, Span, wrapped

STYLESHEETS = [
    Path(__file__).parent / f"{name}.tcss"
    for name in ("dialogs", "home/lobby", "club/club", "table/waiting", "table/game")
]
NOTICE_SECONDS = 4
PART_SECONDS = 5  # for each part of an announcement, and twice that for the last

# These only ever answer a key that was pressed again, or was on its way as the player came or went.
_NOT_WORTH_SAYING = ("at_a_table", "not_at_a_table")


@dataclass
class Heard(Message, bubble=False):
    session: Session
    news: News


@runtime_checkable
class _Styled(Protocol):
    def restyle(self) -> None: ...


class Page(TunedScreen[None]):
    app = getters.app(ThemedApp)

    CSS_PATH: ClassVar = [*STYLESHEETS]
    BINDINGS: ClassVar[list[BindingType]] = []

    shows_invitations = True  # over its top line; a screen that cannot spare that line finds another place
    # If it asks for a try or a puzzle: whether that opens over this screen, or in its place.
    opens_practice: Literal["over", "instead"] | None = None
    shared_code = ""  # a browser offers to pass on the link with this code

    def __init__(self, session: Session | None = None) -> None:
        """With a session, it keeps that, and `hear` gets all its news.

        A screen asks the host for its data in `on_compose`, so that the answer can be in its first frame.
        """
        super().__init__()
        if session:
            self.session = session
        self.notice: str | None = None
        self.mentioned: Line | None = None
        self._notice_timer: Timer | None = None
        self._too_small: StyledText | None = None
        self._invitation_bar: InvitationBar | None = None
        self._announcement_bar: AnnouncementBar | None = None
        self._announced: list[Line] = []  # the parts that are yet to be shown
        self._announcement_timer: Timer | None = None
        # Alone, nobody else changes the table: only the app's own pause can come too late.
        self._not_worth_saying = (*_NOT_WORTH_SAYING, *["stale"] * bool(session and session.solo))
        self._unsubscribe = session and session.subscribe(
            lambda news: self.post_message(Heard(session, news))
        )

    @property
    def invitation(self) -> Invitation | None:
        return self.app.invitation

    @property
    def step_shown(self) -> object:
        """It changes when the same keys and places come to mean something else."""
        return None

    def slap_areas(self) -> Sequence[Region]:
        """Where a finger acts as soon as it lands."""
        return ()

    def touch_buttons(self) -> Sequence[TouchButton]:
        """What a player with no keys gets, besides the footer's."""
        return ()

    def asked(self) -> str:
        """A question from someone else, which `answers` has the buttons for."""
        return lobby.invitation(self.invitation) if self.invitation else ""

    def answers(self) -> Sequence[TouchButton]:
        answers = lobby.invitation_answers() if self.invitation else {}
        return [TouchButton(label, binding_id) for binding_id, label in answers.items()]

    def hold_still_if_unseen(self) -> None:
        """For a screen that moves on by itself. Called when the player loses sight of it, or is back."""

    def draw(self) -> None:
        """Show each widget what it should, in the language of the moment."""

    def fit(self, width: int, height: int) -> None:
        """Share out a window of this size. Under 80 columns the screen has the class `-narrow`."""

    def hear(self, news: News) -> None:
        if isinstance(news, Refused) and self.is_active and news.reason not in self._not_worth_saying:
            self.tell(notices.refusal(news.reason, news.detail))

    def redraw(self) -> None:
        if self.is_mounted and self.is_current:  # a hidden screen is drawn when it comes back
            self.draw()
            self._show_invitation()
            self._show_announcement()
            self.refresh_bindings()

    @property
    def beside_announcement(self) -> int:
        """The columns of the top line that it cannot have."""
        return 4

    @property
    def announcement(self) -> Line:
        return self._announced[0] if self._announced else []

    def announce(self, text: str) -> None:
        """On the top line, a part at a time if it is long. The chat keeps the whole."""
        parts = wrapped(
            [Span(text, surface="card", bold=True)], self.app.size.width - self.beside_announcement
        )
        more = Span(" …", surface="card")
        self._announced = [*([*part, more] for part in parts[:-1]), parts[-1], parts[-1]]
        if self._announcement_timer:
            self._announcement_timer.stop()
        self._announcement_timer = self.set_interval(
            PART_SECONDS, self._next_part, repeat=len(self._announced)
        )
        self.redraw()

    def tell(self, text: str) -> None:
        self.notice = text
        self._show_for_a_moment()

    def mention(self, line: Line) -> None:
        """Shows a piece of ordinary news in place of the prompt, for a moment."""
        self.mentioned = line
        self._show_for_a_moment()

    def forget_notice(self) -> None:
        if self.notice or self.mentioned:
            self.notice = self.mentioned = None
            self.redraw()

    def restyle(self) -> None:
        for widget in self.walk_children():
            if isinstance(widget, _Styled):
                widget.restyle()
        self.refit()
        self.redraw()

    def refit(self) -> None:
        width, height = self.app.size
        least_width, least_height = self.app.least_size
        self.set_class(self.app.narrow, "-narrow")
        self.fit(max(width, least_width), max(height, least_height))
        self._say_if_too_small(width, height)

    def binding_owners(self) -> Sequence[DOMNode]:
        return [self]

    async def press(self, binding_id: str) -> None:
        """Runs the binding that a button or a menu stands for, whatever has the focus."""
        for node in (*self.binding_owners(), self.app):
            for binding in self.bindings_of(node):
                if binding.id == binding_id and await self.app.run_action(binding.action, node):
                    return

    def action_settings(self) -> None:
        self.post_message(routes.OpenSettings())

    def action_close(self) -> None:
        if self.app.screen_stack == [self]:
            self.app.exit()
        elif self.is_active:
            self.dismiss()

    def on_mount(self) -> None:
        self.app.restyled.subscribe(self, lambda _nothing: self.restyle())
        self.refit()

    def on_unmount(self) -> None:
        self.app.restyled.unsubscribe(self)
        if self._unsubscribe:
            self._unsubscribe()

    def on_resize(self) -> None:
        self.refit()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_heard(self, heard: Heard) -> None:
        self.hear(heard.news)
        self.redraw()

    def on_mouse_down(self) -> None:
        self.forget_notice()

    async def on_bar_pressed(self, event: Bar.Pressed) -> None:
        await self.press(event.binding)

    def _show_for_a_moment(self) -> None:
        if self._notice_timer:
            self._notice_timer.stop()
        self._notice_timer = self.set_timer(NOTICE_SECONDS, self.forget_notice)
        self.redraw()

    def _show_invitation(self) -> None:
        invitation = self.invitation if self.shows_invitations else None
        if invitation and not self._invitation_bar:
            self.mount(bar := InvitationBar())
            self._invitation_bar = bar
        if self._invitation_bar:
            self._invitation_bar.show(invitation)

    def _next_part(self) -> None:
        del self._announced[:1]
        self.redraw()

    def _show_announcement(self) -> None:
        line = self.announcement if self.shows_invitations and not self.invitation else []
        if line and not self._announcement_bar:
            self.mount(bar := AnnouncementBar())
            self._announcement_bar = bar
        if self._announcement_bar:
            self._announcement_bar.display = bool(line)
            self._announcement_bar.show(line)

    def _say_if_too_small(self, width: int, height: int) -> None:
        if self.app.cramped and not self._too_small:
            self.mount(sign := StyledText(id="too-small", surface="table"))
            self._too_small = sign
        if self._too_small:
            wide, tall = (f"{columns}x{lines}" for columns, lines in (SMALLEST_WIDE, SMALLEST_NARROW))
            self._too_small.display = self.app.cramped
            self._too_small.show(
                [
                    [Span(_("Window too small"), "accent", bold=True)],
                    [Span(_("It is {width}x{height}.").format(width=width, height=height))],
                    [Span(_("It needs {wide} or {tall}.").format(wide=wide, tall=tall))],
                ]
            )
