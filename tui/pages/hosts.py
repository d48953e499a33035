"""Finding a host on the LAN, or by its address, and connecting to it."""

import asyncio
from collections.abc import Sequence
from functools import partial

from cardtable.net.client import ConnectError, connect
from cardtable.net.client.discovery import FoundHost, find_hosts
from cardtable.net.text import plain
from cardtable.tui.pages.dialogs import Ask, MenuDialog
from cardtable.tui.session import Session
from cardtable.tui.widgets.field import Field
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.spans import Line, Span, shortened
from cardtable.tui.words import _, notices

SEARCH_SECONDS = 2
MAX_ADDRESS_CHARS = 260
MAX_PASSWORD_CHARS = 128


class HostsDialog(MenuDialog):
    def __init__(self) -> None:
        super().__init__()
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
        return [[Span(text)], []]

    def items(self) -> Sequence[Item]:
        hosts = [
            Item(
                plain(host.name),
                partial(self._join, host.address),
                shortened(plain(host.address), 30),
                loose=True,
            )
            for host in self._found or ()
        ]
        return [*hosts, Item(_("Type an address"), self._ask_address)]

    async def _search(self) -> None:
        while True:
            self._found = await find_hosts(SEARCH_SECONDS)
            self.redraw()
            await asyncio.sleep(SEARCH_SECONDS)

    def _ask_address(self) -> None:
        text = _("As the host printed it: HOST or HOST:PORT.")
        self.open(Ask(_("Type an address"), text, Field(MAX_ADDRESS_CHARS), self._join))

    def _join(self, address: str, password: str | None = None) -> None:
        if not self._trying:
            self._trying = address
            self.run_worker(self._connect(address.strip(), password))

    async def _connect(self, address: str, password: str | None) -> None:
        app = self.cardtable
        assert app.data_folder
        try:
            link = await connect(
                address,
                name=app.settings.name or None,
                password=password,
                code=None,
                folder=app.data_folder,
                usual_player="name" not in app.profile.overridden,
            )
        except ConnectError as error:
            self._trying = ""
            if error.reason == "password" and password is None:
                field = Field(MAX_PASSWORD_CHARS, secret=True)
                self.open(Ask(_("Password"), _("This host is private."), field, partial(self._join, address)))
            else:
                self.tell(notices.farewell(error.reason, error.detail, address))
        else:
            app.call_later(app.enter_host, Session(link, "lan"))
