"""Which mistakes become puzzles, and when each comes back."""

from collections.abc import Sequence

from msgspec.structs import replace

from cardtable.net.protocol.messages import ReviewedMove
from cardtable.net.store.reviews import Puzzle, Reviewed

CLEAR_MISTAKE = 0.05  # of the chance of winning
AS_GOOD = 0.02
MOST_FROM_A_GAME = 3
MISSED_SECONDS = 600
REVIEWED_SECONDS = 3600  # a review has just given the answers away
SOLVED_SECONDS = (3 * 86_400,)  # after each success; one more, and it is learnt


def puzzles_from(review: Sequence[ReviewedMove], now: int) -> list[Puzzle]:
    mistakes = [judged for judged in review if judged.judgement.cost >= CLEAR_MISTAKE]
    mistakes.sort(key=lambda judged: judged.judgement.cost, reverse=True)
    return [Puzzle(judged.number, judged.judgement, now) for judged in mistakes[:MOST_FROM_A_GAME]]


def after_review(puzzles: Sequence[Puzzle], now: int) -> list[Puzzle]:
    return [replace(puzzle, due=max(puzzle.due, now + REVIEWED_SECONDS)) for puzzle in puzzles]


def due(games: Sequence[Reviewed], now: int) -> list[tuple[Reviewed, Puzzle]]:
    """The one that has waited longest first."""
    found = [(game, puzzle) for game in games for puzzle in game.puzzles or () if puzzle.due <= now]
    return sorted(found, key=lambda pair: pair[1].due)


def seconds_to_the_next(games: Sequence[Reviewed], now: int) -> int | None:
    return min((puzzle.due - now for game in games for puzzle in game.puzzles or ()), default=None)


def after_answer(puzzles: Sequence[Puzzle], answered: Puzzle, solved: bool, now: int) -> list[Puzzle]:
    others = [puzzle for puzzle in puzzles if puzzle.number != answered.number]
    if not solved:
        return [*others, replace(answered, due=now + MISSED_SECONDS, solved=0)]
    if answered.solved >= len(SOLVED_SECONDS):
        return others
    return [*others, replace(answered, due=now + SOLVED_SECONDS[answered.solved], solved=answered.solved + 1)]
