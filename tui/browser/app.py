"""The app behind the web door. Beside its cells, it keeps the page told of a PageState."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import Any

from msgspec import json
from textual import events
from textual.geometry import Offset

from cardtable.net.doors.child.relay import PageDraft
from cardtable.tui.app import CardTableApp
from cardtable.tui.browser.driver import BACK, SinceAnswer, Touch
from cardtable.tui.browser.state import PageState
from cardtable.tui.look import Look
from cardtable.tui.screens.dialogs import NameDialog
from cardtable.tui.screens.home.lobby import LobbyScreen
from cardtable.tui.screens.page import Page
from cardtable.tui.widgets.chat import Chat, ChatBox
from cardtable.tui.widgets.draft import Draft
from cardtable.tui.words import evening

_ROLES = ("table", "panel", "text", "dim", "frame", "select", "on_select")
_BROWSERS_KEYS = ("f5", "f6", "f11", "f12")


class PageApp(CardTableApp):
    DOOR = "web"
    REFUSE_KEY = "ctrl+o"  # no page can have Ctrl+N

    def __init__(self, *args: Any, **options: Any) -> None:
        self.first_drafts: Sequence[PageDraft] = ()  # from an app that ended with its host
        self._calls: dict[str, str] = {}
        self._told: PageState | None = None
        self._next_number = count(BACK + 1).__next__
        self._scene: tuple[object, int] = None, 0  # what is up, and its number
        self._since_answer: SinceAnswer | None = None
        super().__init__(*args, **options)
        self.scroll_sensitivity_y = 1  # the page counts the lines itself

    @property
    def input_since_answer_ms(self) -> float | None:
        told = self._since_answer
        return told.ms if told and told.time == self.input_time else None

    async def on_mount(self) -> None:
        self.take_drafts(self.first_drafts)

    def page_returned(self, drafts: Sequence[PageDraft]) -> None:
        """A page has taken the place of the last. It has been told nothing."""
        self._told = None
        self.call_later(self.take_drafts, drafts)

    def take_drafts(self, drafts: Sequence[PageDraft]) -> None:
        """The page's copies are the newer, or the only ones."""
        for kept in drafts:
            draft = self._draft_at(kept.table)
            if (draft.text, draft.typing) != (kept.text, kept.typing):
                draft.text, draft.cursor, draft.typing = kept.text, len(kept.text), kept.typing
                for chat in (chat for screen in self.screen_stack for chat in screen.query(Chat)):
                    if chat.draft is draft:
                        chat.take_draft()

    def want_attention(self, text: str | None, topic: str = "table") -> None:
        """A tab's title disturbs nobody, so it bears the call even while the player is looking."""
        super().want_attention(text, topic)
        if not text or not self.settings.notify:
            self._calls.pop(topic, None)
        else:
            self._calls[topic] = text
        if self._told:
            self.tell_page()

    def post_display_hook(self) -> None:
        super().post_display_hook()
        if not self._batch_count:
            self.tell_page()

    def as_meant(self, event: events.Event) -> events.Event | None:
        if isinstance(event, SinceAnswer):
            self._since_answer = event
            return None
        if not isinstance(event, Touch):
            return super().as_meant(event)
        self.tell_page()  # so that the numbers are those of this very moment
        if event.place is None:
            self._back() if event.number == BACK else self.press_button(event.number)
        elif event.number == self._scene[1]:
            self.deliver_next(*_click_at(event.place))
        return None

    def press_button(self, number: int) -> None:
        """Only a page with no keyboard has any."""

    def tell_page(self) -> None:
        page = self.screen_stack[-1] if self.screen_stack else None
        if isinstance(page, Page) and (state := self.page_state(page)) != self._told:
            self._told = state
            self.write_to_terminal(f"\x1b]7448;{json.encode(state).decode()}\a")

    def page_state(self, page: Page) -> PageState:
        table = self.session.table
        if (scene := (page, page.step_shown)) != self._scene[0]:
            self._scene = scene, self._next_number()
        code = table.code if table else ""
        drafts = ((place, self._draft_at(place)) for place in dict.fromkeys(("", code)))
        return PageState(
            call=self._calls.get("table") or next(reversed(self._calls.values()), ""),
            table=code,
            language=self._auto_language if self.settings.language == "auto" else self.settings.language,
            colours=_colours_of(self.look),
            scene=self._scene[1],
            depth=len(self.screen_stack)
            - 1
            + (isinstance(page.focused, ChatBox) or page.has_class("-reading")),
            playing=bool(table and evening.is_in_live_game(table)),
            slaps=[(area.x, area.y, area.width, area.height) for area in page.slap_areas()],
            drafts=[
                PageDraft(at, draft.text, draft.typing) for at, draft in drafts if draft.text or draft.typing
            ],
            shared=page.shared_code,
            keys=[key for key in _BROWSERS_KEYS if key in self.settings.keys.values()],
        )

    def _draft_at(self, code: str) -> Draft:
        if code:
            return self.tables.draft_at(code)
        lobby = self.screen_stack[0]
        assert isinstance(lobby, LobbyScreen)
        return lobby.draft

    def _back(self) -> None:
        """As Escape does, except that with nothing to close but the table itself it asks to leave."""
        if isinstance(self.screen, NameDialog) and not self.session.has_chosen_name:
            return  # it was meant for the keyboard, and is no answer
        escape = self.screen.active_bindings.get("escape")
        if escape and escape.binding.action == "menu" and isinstance(self.screen, Page):
            self.call_later(self.screen.press, "leave")
        else:
            self.deliver_next(events.Key("escape", None))


@lru_cache(1)
def _colours_of(look: Look) -> dict[str, str]:
    return {role: look.css_colour(role) for role in _ROLES}


def _click_at(place: Offset) -> list[events.Event]:
    x, y = place
    return [
        kind(None, x, y, 0, 0, 1, False, False, False, x, y) for kind in (events.MouseDown, events.MouseUp)
    ]
