"""Solo play's tries at the deal of the day, one a day, which a file in the data folder remembers."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

import msgspec
from msgspec.structs import replace

from cardtable.net.client.daily_ending import DailyEnding
from cardtable.net.client.news import News
from cardtable.net.client.session import Session
from cardtable.net.daily import Score, daily_setup, run_of_days
from cardtable.net.protocol.intents import Pace
from cardtable.net.protocol.messages import TableView
from cardtable.net.text_files import read_text

FILE_NAME = "daily.json"


class Try(msgspec.Struct, frozen=True, omit_defaults=True):
    game_id: str
    finished: bool = False
    score: Score | None = None


class TriesError(Exception):
    """The file cannot be read or written. It is left as it is."""

    def __init__(self, path: Path, why: str) -> None:
        super().__init__(path, why)
        self.path, self.why = path, why


class DailyTries:
    """The file is read at each use, since another window may have played."""

    def __init__(self, session: Session, folder: Path, today: Callable[[], date] = date.today) -> None:
        self._session, self._path, self._today = session, folder / FILE_NAME, today
        self._noted: tuple[str, str] | None = None  # the game and its status

    def todays(self) -> Try | None:
        with suppress(TriesError):  # `begin` tells of it
            return self._read().get(self._today())
        return None

    def begin(self, pace: Pace) -> DailyEnding | None:
        """Deals today's game or goes on with it, or else returns its ending. Raises TriesError."""
        tries, day = self._read(), self._today()
        if day not in tries:
            self._write(tries)  # a try that could not be remembered is not begun
            self._session.open_table(daily_setup(day, pace))
        elif not tries[day].finished:
            self._noted = None
            self._session.resume(tries[day].game_id)
        else:
            return self._ending(tries, day)
        return None

    def hear(self, news: News) -> DailyEnding | None:
        """Returns the ending of a try that has just finished. Raises TriesError."""
        if not (isinstance(news, TableView) and news.setup.daily and news.status != "waiting"):
            return None
        if self._noted == (news.game_id, news.status):
            return None
        self._noted, tries, day = (
            (news.game_id, news.status),
            self._read(),
            date.fromisoformat(news.setup.daily),
        )
        if tries.setdefault(day, Try(news.game_id)).game_id != news.game_id:
            return None  # another window had begun the day's try
        tries[day] = replace(tries[day], finished=news.status == "over")
        self._write(tries)
        return self._ending(tries, day) if tries[day].finished else None

    def _ending(self, tries: dict[date, Try], day: date) -> DailyEnding:
        def keep(score: Score) -> None:
            with suppress(TriesError):  # it is worked out again next time
                self._write(self._read() | {day: replace(tries[day], score=score)})

        return DailyEnding(day, tries[day].game_id, run_of_days(tries, day), tries[day].score, keep)

    def _read(self) -> dict[date, Try]:
        try:
            return msgspec.json.decode(read_text(self._path).strip() or "{}", type=dict[date, Try])
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise TriesError(self._path, error.strerror or "") from None
        except (msgspec.MsgspecError, RecursionError) as error:
            raise TriesError(self._path, str(error)) from None

    def _write(self, tries: dict[date, Try]) -> None:
        draft = self._path.with_name(f"{FILE_NAME}.{os.getpid()}")
        try:
            draft.write_bytes(msgspec.json.encode(tries))
            draft.replace(self._path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise TriesError(self._path, error.strerror or "") from None
