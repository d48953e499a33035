"""What visitors ask of the coach. Each gets one thing at a time: a new request ends the last."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec import to_builtins

from cardtable.bots.kinds import Judgement
from cardtable.net.clock import Timer
from cardtable.net.lobby.coaching import puzzles
from cardtable.net.lobby.coaching.decisions import Attempt, Decisions, decisions_in, has_a_coach
from cardtable.net.lobby.past_games import PastGames
from cardtable.net.lobby.people.quotas import Quotas
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.replayer import Replayer
from cardtable.net.protocol import coaching
from cardtable.net.protocol.messages import Review, ReviewedMove
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import DamagedError, StoreError
from cardtable.net.store.reviews import Puzzle, Reviewed
from cardtable.net.table.services import Services

GAMES_FOR_PUZZLES = 20  # a player's latest
REVIEWS_FOR_A_PUZZLE = 3  # the most that one request starts

MOST_SET_ASIDE = 200  # tries and puzzles that wait for a dropped line; the oldest gives way

Progress = Callable[[Decisions, list[ReviewedMove]], object]


class _Posed(NamedTuple):
    decisions: Decisions
    puzzle: Puzzle
    from_its_game: list[Puzzle]


class _Practice(NamedTuple):
    begun: coaching.PracticeBegun
    state: Attempt | _Posed


class CoachingRequests:
    def __init__(self, services: Services, past_games: PastGames, replayer: Replayer, quotas: Quotas) -> None:
        self._services, self._past_games, self._replayer, self._quotas = (
            services,
            past_games,
            replayer,
            quotas,
        )
        self._practice: WeakKeyDictionary[Visitor, _Practice] = WeakKeyDictionary()
        self._set_aside: dict[str, tuple[_Practice, Timer]] = {}  # by device, with the timer that ends it

    def review(self, visitor: Visitor, game_id: str) -> None:
        def report(decisions: Decisions, judged: list[ReviewedMove]) -> None:
            visitor.peer.send(Review(game_id, decisions.seat, len(decisions.by_number), tuple(judged)))

        self.end(visitor)
        _start(visitor, self._review(visitor, game_id, report, shown=True))

    def receive(self, visitor: Visitor, intent: coaching.CoachingIntent) -> None:
        practice = self._practice[visitor].state if visitor in self._practice else None
        if isinstance(intent, coaching.TryAgain | coaching.AskPuzzle):
            self._quotas.lookups.spend(visitor)
        elif not isinstance(intent, coaching.EndCoaching):
            self._quotas.changes.spend(visitor)
        match intent, practice:
            case coaching.EndCoaching(), _:
                self.end(visitor)
            case coaching.ResumePractice(game_id, number), _:
                self._resume(visitor, game_id, number)
            case coaching.TryAgain(game_id, number), _:
                self.end(visitor)
                _start(visitor, self._try_again(visitor, game_id, number))
            case coaching.AskPuzzle(game), _:
                refuse_unless(has_a_coach(game), "unknown_game", game)
                self.end(visitor)
                _start(visitor, self._find_puzzle(visitor, game))
            case coaching.PracticeMove(position, fields), Attempt() as attempt:
                attempt.require_turn(position)
                attempt.play(attempt.game.read_move(fields))
                _start(visitor, attempt.let_the_bots_answer())
            case coaching.AskPracticeHint(position), Attempt() as attempt:
                attempt.require_turn(position)
                _start(visitor, attempt.give_hint())
            case coaching.PracticeMove(position, fields), _Posed(decisions, puzzle) as posed:
                refuse_unless(position == puzzle.number, "stale")
                move = decisions.game.read_move(fields)
                decisions.game.apply(decisions.by_number[position].state, move)  # or it is illegal
                self.end(visitor)
                _start(visitor, self._mark(visitor, posed, move))
            case _:
                raise RefusalError("stale")

    def end(self, visitor: Visitor) -> None:
        self._practice.pop(visitor, None)
        if visitor.reviewing:
            visitor.reviewing.cancel()

    def set_aside(self, visitor: Visitor) -> None:
        """Keeps the practice of a visitor whose line has dropped, for their device to take up again."""
        if (device := visitor.device) and (practice := self._practice.get(visitor)):
            self._take_back(device)
            seconds = self._services.limits.waiting_seconds
            lapse = self._services.clock.call_later(seconds, lambda: self._set_aside.pop(device))
            self._set_aside[device] = practice, lapse
            if len(self._set_aside) > MOST_SET_ASIDE:
                self._take_back(next(iter(self._set_aside)))

    def _take_back(self, device: str) -> _Practice | None:
        if device not in self._set_aside:
            return None
        practice, lapse = self._set_aside.pop(device)
        lapse.cancel()
        return practice

    def _resume(self, visitor: Visitor, game_id: str, number: int) -> None:
        # The host may not have noticed yet that their old line is dead.
        for window, practice in list(self._practice.items()):
            if window.device == visitor.device and window.device and _is_at(practice, game_id, number):
                self.set_aside(window)
                self.end(window)
        kept = self._take_back(visitor.device or "")
        if not (kept and _is_at(kept, game_id, number)):
            visitor.peer.send(coaching.PracticeLost())
            return
        self._practice[visitor] = kept
        if isinstance(attempt := kept.state, Attempt):
            attempt.show_to(visitor.peer)
            _start(visitor, attempt.let_the_bots_answer())
        else:
            _show_puzzle(visitor, attempt)

    async def _decisions(self, visitor: Visitor, game_id: str, seat: int | None = None) -> Decisions:
        return await decisions_in(game_id, visitor, self._past_games, self._replayer, seat)

    async def _judge(self, visitor: Visitor, decisions: Decisions, number: int, move: object) -> Judgement:
        view, history = decisions.view(number), decisions.history(number)
        pool, asker = self._services.bot_pool, visitor.peer.address
        return await pool.judge(decisions.game.name, view, history, move, number, asker)

    async def _review(
        self, visitor: Visitor, game_id: str, report: Progress, seat: int | None = None, shown: bool = False
    ) -> None:
        """`shown`: the player sees the better moves, so the game's puzzles must wait."""
        decisions, judged = await self._decisions(visitor, game_id, seat), list[ReviewedMove]()
        for number, decision in decisions.by_number.items():
            report(decisions, judged)
            judged.append(ReviewedMove(number, await self._judge(visitor, decisions, number, decision.move)))
        with suppress(StoreError):  # the review is worth having without its puzzles
            unaided = [one for one in judged if one.number not in decisions.hinted_at]
            found = puzzles.puzzles_from(unaided, int(self._services.date()))
            await self._services.store.reviews.add(game_id, decisions.seat, found)
            if decisions.stored.header.setup.daily and judged:
                await self._services.store.daily.note_accuracy(game_id, decisions.accuracy(judged))
            if shown:
                await self._put_off_puzzles(visitor, decisions)
        report(decisions, judged)

    async def _put_off_puzzles(self, visitor: Visitor, decisions: Decisions) -> None:
        reviews, place = self._services.store.reviews, (decisions.stored.header.id, decisions.seat)
        for game in await reviews.latest(visitor.identity, decisions.game.name, GAMES_FOR_PUZZLES):
            if (game.game_id, game.seat) == place and game.puzzles:
                await reviews.update(*place, puzzles.after_review(game.puzzles, int(self._services.date())))

    async def _try_again(self, visitor: Visitor, game_id: str, number: int) -> None:
        decisions, services = await self._decisions(visitor, game_id), self._services
        refuse_unless(number in decisions.by_number, "not_your_turn")
        attempt = Attempt(decisions, number, services.new_seed(), visitor.peer, services.bot_pool)
        self._practice[visitor] = _Practice(begun := decisions.begun(number), attempt)
        visitor.peer.send(begun)
        attempt.show_to(visitor.peer)

    async def _find_puzzle(self, visitor: Visitor, game: str) -> None:
        def report(decisions: Decisions, judged: list[ReviewedMove]) -> None:
            visitor.peer.send(coaching.SeekingPuzzles(len(judged), len(decisions.by_number)))

        reviews = self._services.store.reviews
        for reviews_left in range(REVIEWS_FOR_A_PUZZLE, -1, -1):
            games = await reviews.latest(visitor.identity, game, GAMES_FOR_PUZZLES)
            now = int(self._services.date())
            if due := puzzles.due(games, now):
                await self._pose(visitor, *due[0], len(due))
                return
            unreviewed = [past for past in games if past.puzzles is None]
            if not (unreviewed and reviews_left):
                visitor.peer.send(coaching.NoPuzzle(puzzles.seconds_to_the_next(games, now), len(unreviewed)))
                return
            try:
                await self._review(visitor, unreviewed[0].game_id, report, unreviewed[0].seat)
            except DamagedError:
                await reviews.add(unreviewed[0].game_id, unreviewed[0].seat, [])

    async def _pose(self, visitor: Visitor, game: Reviewed, puzzle: Puzzle, due: int) -> None:
        try:
            decisions = await self._decisions(visitor, game.game_id, game.seat)
            if puzzle.number not in decisions.by_number:
                raise DamagedError(f"the review of game {game.game_id}", "a puzzle has no move")
        except DamagedError:
            await self._services.store.reviews.update(
                game.game_id, game.seat, []
            )  # or it would come for ever
            raise
        begun, posed = decisions.begun(puzzle.number, due), _Posed(decisions, puzzle, game.puzzles or [])
        self._practice[visitor] = _Practice(begun, posed)
        visitor.peer.send(begun)
        _show_puzzle(visitor, posed)

    async def _mark(self, visitor: Visitor, posed: _Posed, answer: object) -> None:
        decisions, puzzle, from_its_game = posed
        worse, judgement = decisions.by_number[puzzle.number].move, puzzle.judgement
        solved = answer != worse
        if solved and answer != decisions.game.read_move(judgement.best_move):
            of_the_answer = await self._judge(visitor, decisions, puzzle.number, answer)
            if not (solved := of_the_answer.cost < puzzles.AS_GOOD):
                worse, judgement = answer, of_the_answer
        left = puzzles.after_answer(from_its_game, puzzle, solved, int(self._services.date()))
        await self._services.store.reviews.update(decisions.stored.header.id, decisions.seat, left)
        visitor.peer.send(coaching.PuzzleJudged(solved, to_builtins(worse), judgement))


def _is_at(practice: _Practice, game_id: str, number: int) -> bool:
    return (practice.begun.game_id, practice.begun.number) == (game_id, number)


def _show_puzzle(visitor: Visitor, posed: _Posed) -> None:
    decisions, number = posed.decisions, posed.puzzle.number
    visitor.peer.send(
        coaching.PracticeUpdate(number, decisions.view(number), decisions.history(number), True)
    )


def _start(visitor: Visitor, work: Coroutine[None, None, None]) -> None:
    if visitor.reviewing:
        visitor.reviewing.cancel()
    visitor.reviewing = visitor.start_task(work)
