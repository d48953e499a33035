"""Keeps the records of the games that the first bot lost."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile

from cardtable.arena.contest import Contest, GameResult
from cardtable.errors import CommandError


class LostGames:
    def __init__(self, contest: Contest, folder: Path) -> None:
        """Raises CommandError now, and not after a long run, if the folder takes no file."""
        self._contest, self.folder = contest, folder
        self.saved = 0
        try:
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
        except (OSError, ValueError) as error:
            raise self._failure(error) from None

    def saving(self, results: Iterable[GameResult]) -> Iterator[GameResult]:
        """Passes the results on."""
        contest = self._contest
        for result in results:
            if result.record:
                name = f"{contest.game}-{contest.seed}-{result.number + 1:0{len(str(contest.games))}}.json"
                try:
                    (self.folder / name).write_text(result.record + "\n", encoding="utf-8")
                except OSError as error:
                    raise self._failure(error) from None
                self.saved += 1
            yield result

    def _failure(self, error: Exception) -> CommandError:
        why = (
            "it is not a folder" if isinstance(error, FileExistsError) else getattr(error, "strerror", error)
        )
        return CommandError(f"cannot save games in {self.folder}: {why}")
