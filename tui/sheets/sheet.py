"""What such a menu is made of, and what it may ask of whoever shows it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from cardtable.net.client import Session
from cardtable.net.client.news import News
from cardtable.tui.words import _


class Entry(NamedTuple):
    label: str
    run: Callable[[], object]
    value: str = ""
    detail: str = ""
    key: str = ""  # by which a cursor follows it


class Contents(NamedTuple):
    heading: str
    text: Sequence[str] = ()
    entries: Sequence[Entry] = ()
    code: str = ""  # to be read out or written down
    link: str = ""  # for a QR code
    stress: int | None = None  # the line of the text that matters; the others may be cut short
    confirms: bool = False  # its entries are a way back and a deed


class Shower(Protocol):
    def open(self, sheet: "Sheet") -> None: ...

    def close(self) -> None: ...

    def ask(self, heading: str, text: str, most_chars: int, answer: Callable[[str], object]) -> None:
        """`answer` gets the line, unless the player backs out."""

    def read(self, heading: str, lines: Sequence[str]) -> None: ...

    def tell(self, outcome: str) -> None: ...


class Sheet:
    shower: Shower

    def __init__(self, session: Session) -> None:
        self.session, self.send = session, session.club.ask

    def contents(self) -> Contents:
        raise NotImplementedError

    def refresh(self) -> None:
        """Asks the host for what it shows. Called whenever it comes to the front."""

    def hear(self, news: News) -> None:
        """Called while it is in front."""

    def choose(self, heading: str, text: str, entries: Sequence[Entry]) -> None:
        self.shower.open(_Choice(self.session, Contents(heading, [text] * bool(text), entries)))

    def confirm(self, heading: str, text: str, label: str, run: Callable[[], object]) -> None:
        entries = [Entry(_("Back"), lambda: None), Entry(label, run)]
        self.shower.open(
            _Choice(self.session, Contents(heading, [text] * bool(text), entries, confirms=True))
        )


class _Choice(Sheet):
    """It closes on any entry."""

    def __init__(self, session: Session, contents: Contents) -> None:
        super().__init__(session)
        self._contents = contents

    def contents(self) -> Contents:
        def closing(entry: Entry) -> Entry:
            def run() -> None:
                self.shower.close()
                entry.run()

            return entry._replace(run=run)

        return self._contents._replace(entries=[*map(closing, self._contents.entries)])


class Shown(Sheet):
    """Something to read, and a way on."""

    def __init__(self, session: Session, contents: Contents) -> None:
        super().__init__(session)
        self._contents = contents

    def contents(self) -> Contents:
        return self._contents._replace(entries=[Entry(_("OK"), self.shower.close)])
