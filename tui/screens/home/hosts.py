"""Finding a host on the LAN, or by its address, and connecting to it."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cardtable.net.client import DEFAULT_PORT, ConnectError, Session, connect
from cardtable.net.client.discovery import FoundHost, find_hosts
from cardtable.net.text import plain
from cardtable.tui.screens import routes
from cardtable.tui.screens.dialogs import Ask, MenuDialog
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.text_box import TextBox
from cardtable.tui.words import _, notices
from cardtable.tui.words.spans import Line, Span, shortened

SEARCH_SECONDS = 2
MAX_ADDRESS_CHARS = 260
MAX_PASSWORD_CHARS = 128


class HostsDialog(MenuDialog):
    def __init__(self, data_folder: Path) -> None:
        super().__init__()
        self._data_folder = data_folder
        self._found: list[FoundHost] | None = None
        self._trying = ""

    def on_mount(self) -> None:
        self.run_worker(self._search())

    def heading(self) -> str:
        return _("Join friends")

    def paragraphs(self) -> Sequence[Line]:
        if self._trying:
            text = _("Connecting to {address}…").format(address=self._trying)
        elif self._found is None:
            text = _("Looking for hosts on this network…")
        elif self._found:
            text = _("Hosts on this network:")
        else:
            text = _("No host found yet. A friend starts one with: cardtable host")
        return [[Span(text)]]

    def items(self) -> Sequence[Item]:
        hosts = [
            Item(plain(host.name), partial(self._join, host.address), shortened(plain(host.address), 30))
            for host in self._found or ()
        ]
        return [*hosts, Item(_("Type an address"), self._ask_address)]

    async def _search(self) -> None:
        while True:
            self._found = await find_hosts(SEARCH_SECONDS)
            self.redraw()
            await asyncio.sleep(SEARCH_SECONDS)

    def _ask_address(self) -> None:
        text = _("As the host printed it: HOST, HOST:PORT or ssh://HOST:PORT.")
        self.app.push_screen(Ask(_("Type an address"), text, TextBox(MAX_ADDRESS_CHARS), self._join))

    def _join(self, address: str, password: str | None = None) -> None:
        if not self._trying:
            self._trying = address
            self.redraw()
            self.run_worker(self._connect(address.strip(), password))

    async def _connect(self, address: str, password: str | None) -> None:
        ports = (host.plain_port for host in self._found or () if host.address == address)
        try:
            link = await connect(
                address,
                name=self.app.settings.name or None,
                password=password,
                code=None,
                folder=self._data_folder,
                usual_player="name" not in self.app.profile.overridden,
                plain_port=next(ports, DEFAULT_PORT),
            )
        except ConnectError as error:
            self._trying = ""
            if error.reason == "password" and password is None:
                box = TextBox(MAX_PASSWORD_CHARS, secret=True)
                self.app.push_screen(
                    Ask(_("Password"), _("This host is private."), box, partial(self._join, address))
                )
            else:
                self.tell(notices.farewell(error.reason, error.detail, address))
        else:
            self.post_message(routes.EnterHost(Session(link)))
