"""The devices that lead to a player's profile, and the codes that link another."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Center

from cardtable.net.client import Session, invitation
from cardtable.net.client.news import News
from cardtable.net.protocol.club_messages import (
    Device,
    Devices,
    LinkCode,
    LinkQuestion,
    ProfileChanged,
    ReturnCode,
)
from cardtable.net.protocol.messages import Welcome
from cardtable.tui.screens.dialogs import Announcement, AskCode, Choose, Dialog, MenuDialog
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.text import StyledText
from cardtable.tui.words import _, notices
from cardtable.tui.words import club as words
from cardtable.tui.words.spans import Line, Span


class _CodeDialog(MenuDialog):
    """The code stands on a card of its own, between the words and the menu."""

    def __init__(self, code: str, session: Session | None = None) -> None:
        super().__init__(session=session)
        self.code = code
        self._card = StyledText(classes="code-card", surface="card")

    def contents(self) -> ComposeResult:
        yield Center(self._card)
        yield self.menu

    def draw(self) -> None:
        super().draw()
        self._card.show([[Span(self.code, bold=True)]])
        self._card.display = bool(self.code)


class LinkCodeDialog(_CodeDialog):
    def __init__(self, session: Session, code: LinkCode) -> None:
        super().__init__(code.code, session)
        self._web_url = session.welcome.web_url
        self._expires = time.monotonic() + code.seconds
        self._had = {device.id for device in session.club.devices or ()}
        self._used = False

    def on_mount(self) -> None:
        self.set_interval(1, self._tick)

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, Devices) and any(not (d.id in self._had or d.current) for d in news.devices):
            self._used, self.code = True, ""

    def heading(self) -> str:
        return _("Link another device")

    def paragraphs(self) -> Sequence[Line]:
        if self._used:
            return [[Span(_("The other device is linked, and now plays as you."), "good")]]
        if not self.code:
            return [[Span(_("The code has expired. Ask for another."))]]
        minutes = math.ceil((self._expires - time.monotonic()) / 60)
        how = _("Come to this host from the other device, choose “Enter a code”, and type this.")
        care = _("It works once, within {n} min. Whoever has it can play as you.").format(n=minutes)
        link = invitation.link(self._web_url, self.code)
        page = [[Span(_("In a browser") + " ", "dim"), Span(link, "accent")]] if link else []
        return [[Span(how)], *page, [Span(care, "dim")]]

    def items(self) -> Sequence[Item]:
        return [Item(_("OK"), self.action_close)]

    def _tick(self) -> None:
        if time.monotonic() >= self._expires:
            self.code = ""
        self.redraw()


class ReturnCodeDialog(_CodeDialog):
    def again(self) -> Dialog:
        return ReturnCodeDialog(self.code)

    def heading(self) -> str:
        return _("Your return code")

    def paragraphs(self) -> Sequence[Line]:
        how = _("Write it down: it is shown only once. To come back as yourself, choose “Enter a code”.")
        return [[Span(how)], [Span(_("Keep it secret, like a password."), "dim")]]

    def items(self) -> Sequence[Item]:
        return [Item(_("I have written it down"), self.action_close)]


class PersonalLinkDialog(_CodeDialog):
    """A return code, as someone in a browser gets it."""

    def __init__(self, code: str, session: Session) -> None:
        super().__init__(code, session)
        self.shared_code = code

    def again(self) -> Dialog:
        return PersonalLinkDialog(self.code, self.session)

    def heading(self) -> str:
        return _("Your personal link")

    def paragraphs(self) -> Sequence[Line]:
        how = _("Send it to yourself, or put it in your notes. In any browser, it makes you {name} again.")
        care = _("Keep it secret. If the host moves, give this code as your name.")
        link = invitation.link(self.session.welcome.web_url, self.code)
        return [
            [Span(how.format(name=self.session.name))],
            *[[Span(link, "accent")]] * bool(link),
            [Span(care, "dim")],
        ]

    def items(self) -> Sequence[Item]:
        return [Item(_("I have kept it"), self.action_close)]


def personal_link_offer(session: Session) -> list[Item]:
    """A menu's line, for someone who has something to lose."""
    if not words.could_lose_profile(session):
        return []
    label, why = words.personal_link_offer()
    return [Item(label, session.club.claim_profile, note=why, ink="accent")]


def dialog_about(news: ProfileChanged | LinkQuestion | ReturnCode, session: Session) -> Dialog | None:
    """The dialog for news about a profile or a code, which may come on any screen."""
    match news:
        case ReturnCode(code):
            return PersonalLinkDialog(code, session) if session.door == "web" else ReturnCodeDialog(code)
        case LinkQuestion(code):
            link = Item(_("Link it"), partial(session.club.link, code, confirmed=True))
            return Choose(
                _("Link this device?"), words.link_warning(news), [Item(_("Leave it as it is")), link]
            )
        case ProfileChanged(change):
            # A claim brings its return code, which says all that is needed.
            text = words.profile_change(change, session.name)
            return None if change == "claimed" else Announcement(_("Profile"), text)


class DevicesDialog(MenuDialog):
    DEFAULT_CLASSES = "wide"

    def __init__(self, session: Session) -> None:
        super().__init__(session=session)
        self._club = session.club

    def on_compose(self) -> None:
        self._club.ask_devices()

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, LinkCode) and self.is_active:
            self.app.push_screen(LinkCodeDialog(self.session, news))
        elif isinstance(news, Welcome):
            self._club.ask_devices()

    def heading(self) -> str:
        return _("Your devices")

    def paragraphs(self) -> Sequence[Line]:
        if self.session.welcome.recognised:
            text = _("Each of these plays as {name}. Choose one to unlink it.")
        else:
            text = _("You are a guest, whom this host forgets. A profile keeps your name, games and ratings.")
        return [[Span(text.format(name=self.session.name))]]

    def items(self) -> Sequence[Item]:
        enter = Item(_("Enter a code from another device"), self._ask_code)
        if not self.session.welcome.recognised:
            return [Item(_("Claim a profile"), self._club.claim_profile), enter]
        return [
            *(self._item(device) for device in self._club.devices or ()),
            Item(_("Link another device"), self._club.ask_link_code),
            enter,
            Item(
                _("Get a personal link")
                if self.session.door == "web"
                else _("Get a return code (needs no key)"),
                self._claim,
            ),
            Item(_("Delete my profile"), self._delete, ink="bad"),
        ]

    def _item(self, device: Device) -> Item:
        return Item(
            words.device_kind(device),
            partial(self._unlink, device),
            words.device_state(device, time.time()),
            key=device.id,
            detail=words.device_detail(device),
            ink="accent",
            value_ink="good" if device.current or device.online else "dim",
        )

    def _ask_code(self) -> None:
        text = _("Type the link code that your other device shows, or your return code.")
        self.app.push_screen(AskCode(text, self._club.link))

    def _claim(self) -> None:
        if any(device.kind == "code" for device in self._club.devices or ()):
            text = _("Your present return code will stop working.")
            self._confirm(_("A new return code?"), text, _("Replace it"), self._club.claim_profile)
        else:
            self._club.claim_profile()

    def _unlink(self, device: Device) -> None:
        if len(self._club.devices or ()) == 1:
            self.tell(notices.refusal("last_device"))
            return
        text = f"{words.device_kind(device)} {words.device_detail(device)}\n{words.unlink_warning(device)}"
        self._confirm(_("Unlink this device?"), text, _("Unlink it"), partial(self._club.unlink, device))

    def _delete(self) -> None:
        text = words.deletion_warning()
        self._confirm(_("Delete your profile?"), text, _("Delete it for good"), self._club.delete_profile)

    def _confirm(self, heading: str, text: str, confirm_label: str, do: Callable[[], object]) -> None:
        self.app.push_screen(Choose(heading, text, [Item(_("Keep it")), Item(confirm_label, do, ink="bad")]))
