"""Learning in plain mode: a finished game's review, trying it again, puzzles, and a first lesson."""

import json
from functools import partial
from typing import Any

from cardtable.net.client.news import News, Position, PracticeHinted, Recorded
from cardtable.net.client.study import Moment, Study, Verdict
from cardtable.net.protocol import coaching
from cardtable.net.protocol.intents import AskHint, GameIntent, Play, SetAutoFlip
from cardtable.net.protocol.messages import Refused, Review, Welcome
from cardtable.rules import GAMES
from cardtable.rules.game import convert
from cardtable.rules.record import Record, game_of, replay
from cardtable.tui.plain.games import plain_game
from cardtable.tui.plain.games.game import GameContext, PlainGame, usual_cap
from cardtable.tui.plain.screen import Client, PlainScreen
from cardtable.tui.plain.vocabulary import Commands, meanings
from cardtable.tui.plain.voice import Choice, Question, sentence
from cardtable.tui.words import _, coach, notices
from cardtable.tui.words.game_words import Lesson, Step, Viewer
from cardtable.tui.words.games import WORDS, title_of, variant_title
from cardtable.tui.words.table import verdict

CHANCES_TOLD = 6  # over the whole game
YOU = 0


def _told(game: str, judged: Verdict, view: object, viewer: Viewer) -> list[str]:
    return [*map(sentence, coach.comparison(game, judged)), sentence(coach.why(game, judged, view, viewer))]


class _Coached(PlainScreen):
    def commands(self) -> Commands:
        return {"leave": lambda _rest: self.client.close(self)}

    def back(self) -> None:
        if self.question():  # and not in the middle of a try
            self.client.close(self)

    def left(self) -> None:
        self.session.coaching.end()

    def _closing(self) -> Choice:
        return Choice(_("close"), partial(self.client.close, self))


class PlainReview(_Coached):
    def __init__(self, client: Client, game_id: str) -> None:
        super().__init__(client)
        self._game_id = game_id
        self._study: Study | None = None
        self.say(_("The coach is going over your moves. One moment."))
        self.session.ask_record(game_id)

    @property
    def busy(self) -> bool:
        return not (self._study and self._study.complete)

    def hear(self, news: News) -> None:
        if not self.busy:
            return
        try:
            match news:
                case Recorded(self._game_id, record):
                    self._study = Study(self._game_id, record, coach.coach_words(record.game).opens_turn)
                    self.session.ask_review(self._game_id)
                case Review(self._game_id) if self._study:
                    self._study.note(news)
                    if self._study.complete:
                        self._sum_up(self._study)
                case Welcome():
                    self.session.ask_record(self._game_id)
                case Refused():
                    self.client.close(self)
        except ValueError as error:
            self.say(sentence(notices.refusal("damaged_game", str(error))))
            self.client.close(self)

    def question(self) -> Question | None:
        if self.busy or not self._study:
            return None
        choices = [
            Choice(self._label(moment), partial(self._look, self._study, moment))
            for moment in self._study.turning_points
        ]
        heading = _("The turning points:") if choices else coach.praise(self._study)
        return Question(heading, [*choices, self._closing()])

    def _label(self, moment: Moment) -> str:
        return f"{coach.turn_name(moment)}, {coach.chances(moment.verdict)[-1]}"

    def _sum_up(self, study: Study) -> None:
        turns = study.turns[::-1][:: max(1, -(-len(study.turns) // CHANCES_TOLD))][::-1]
        told = (
            f"{coach.turn_name(turn[-1]).lower()}, {coach.percent(turn[-1].verdict.played_chance)}"
            for turn in turns
        )
        if turns:
            self.say(
                coach.lesson(study), _("Your chance of winning: {chances}.").format(chances="; ".join(told))
            )

    def _look(self, study: Study, moment: Moment) -> None:
        name = study.record.game
        viewer = Viewer([*map(coach.shown_name, study.record.players)], study.seat, usual_cap)
        self.game = game = plain_game(name)(
            self.client, GameContext(name, lambda: viewer, lambda _intent: None, lambda: False)
        )
        self.say(sentence(coach.turn_name(moment)))
        game.present(study.position(moment))
        self.say(*_told(name, moment.verdict, study.view(moment), viewer))
        ask = partial(self.session.coaching.try_again, study.game_id, moment.number)
        choices = [
            Choice(_("back to the turning points"), lambda: None),
            Choice(_("try again from here"), lambda: self.client.open(PlainPractice(self.client, ask))),
        ]
        self.client.menu(_("What next?"), choices)


class PlainPractice(_Coached):
    """A try, or puzzles."""

    game: PlainGame[Any, Any] | None = None

    def __init__(self, client: Client, ask: partial[None]) -> None:
        super().__init__(client)
        self._ask, self._over, self._seeking = ask, False, False
        self._ask_again()

    @property
    def busy(self) -> bool:
        return self.game is None

    @property
    def bots_are_moving(self) -> bool:
        return not (self._over or (self.game and self.game.my_turn))

    def hear(self, news: News) -> None:
        practice, game = self.session.coaching, self.game
        match news:
            case coaching.PracticeBegun():
                self._begin(news)
            case coaching.PracticeUpdate() if game and practice.unseen:
                game.present(position := practice.unseen.popleft())
                if position.outcome:
                    self._over = True
                    self.say(sentence(verdict(position.outcome, game.viewer)))
            case PracticeHinted(_position, hint) if game:
                game.show_hint(hint)
            case coaching.PuzzleJudged() if game:
                self._over = True
                self.say(*self._marking(game, news))
            case coaching.SeekingPuzzles() if not self._seeking:
                self._seeking = True
                self.say(sentence(_("Looking through your games for clear mistakes…")))
            case coaching.NoPuzzle():
                self.say(*coach.no_puzzle(news))
                self.client.close(self)
            case Refused() if not game:
                self.client.close(self)
            case coaching.PracticeLost():
                self._ask_again()
            case Welcome() if not game:
                self._ask_again()

    def question(self) -> Question | None:
        begun = self.session.coaching.practice
        if not (self._over and begun):
            return None
        more = _("next puzzle") if begun.puzzles_due else _("once more")
        return Question(_("What next?"), [Choice(more, self._ask_again), self._closing()])

    def _marking(self, game: PlainGame[Any, Any], judged: coaching.PuzzleJudged) -> list[str]:
        name, answer = game.context.game, self.session.coaching.answer
        try:
            worse = Verdict.read(GAMES[name], judged.move, judged.judgement)
            worse.check(game.view)
        except ValueError:
            return [sentence(notices.refusal("coach_failed"))]
        if not judged.solved:
            return [_("Not quite."), *_told(name, worse, game.view, game.viewer)]
        plan = coach.solution(name, answer, game.view, game.viewer)
        return [_("Solved!"), coach.solved_with(name, answer, worse.played), plan]

    def _ask_again(self) -> None:
        self.game, self._over, self._seeking = None, False, False
        self._ask()

    def _begin(self, begun: coaching.PracticeBegun) -> None:
        viewer = Viewer([*map(coach.shown_name, begun.players)], begun.seat, usual_cap)
        self.game = plain_game(begun.game)(
            self.client, GameContext(begun.game, lambda: viewer, self._act, lambda: not self._over)
        )
        if begun.puzzles_due:
            self.say(_("You went wrong here. Find a better move."))
        else:
            self.say(_("The hidden cards are dealt afresh. This try counts for nothing."))

    def _act(self, intent: GameIntent) -> None:
        practice = self.session.coaching
        if isinstance(intent, Play):
            practice.play(intent.position, intent.move)
        elif isinstance(intent, AskHint) and practice.practice and not practice.practice.puzzles_due:
            practice.ask_hint(intent.position)
        else:
            self.say(_("A puzzle has no hints."))


def offer_lessons(client: Client, typed: str) -> None:
    """Opens the lesson that the words name, or else asks which."""
    games = client.session.games
    lessons = {title_of(game): plain_game(game).lesson() for game in games}
    spellings = {title_of(game): [game, title_of(game)] for game in games}
    for game in games:
        if variant := WORDS[game].variant:
            lessons[variant_title(game)] = plain_game(game).variant_lesson()
            spellings[variant_title(game)] = [variant.name, *_(variant.name).split()]

    def start(lesson: Lesson) -> None:
        client.open(PlainLesson(client, lesson))

    choices = {title: Choice(title, partial(start, lesson)) for title, lesson in lessons.items() if lesson}
    found = [title for title in meanings(typed, spellings) if title in choices] or list(choices)
    if len(found) == 1:
        choices[found[0]].choose()
    else:
        client.menu(_("Which lesson?"), [choices[title] for title in found])


class PlainLesson(PlainScreen):
    game: PlainGame[Any, Any]

    def __init__(self, client: Client, lesson: Lesson) -> None:
        super().__init__(client)
        self._records = iter(convert(json.loads(lesson.records.read_text("utf-8")), list[Record]))
        self._lesson, self._number = lesson, 0
        self._load()

    def _load(self) -> None:
        record = next(self._records)
        viewer = Viewer([self.session.name, *record.players[1:]], YOU, usual_cap)
        self._rules, self._moves, self._at = game_of(record), list(replay(record)), 0
        self.game = plain_game(record.game)(
            self.client, GameContext(record.game, lambda: viewer, self._act, lambda: self._step.yours)
        )

    def enter(self) -> None:
        self._show(())
        self._begin()

    def question(self) -> Question | None:
        if self._step.yours:
            return None
        count = {"n": self._number + 1, "total": len(self._lesson.steps)}
        return Question(_("Step {n} of {total}. Press Enter to go on.").format(**count))

    def commands(self) -> Commands:
        return {"leave": lambda _rest: self.client.close(self)}

    def advice(self) -> str:
        return self._step.text

    def answer(self, line: str, when: float) -> bool:
        if self._step.yours or line.strip():
            return False
        self._go_on()
        return True

    @property
    def _step(self) -> Step:
        return self._lesson.steps[self._number]

    def _act(self, intent: GameIntent) -> None:
        if isinstance(intent, SetAutoFlip):
            return
        if isinstance(intent, AskHint):
            self.say(self._step.text)
            return
        if not self._step.yours or self._at + 1 == len(self._moves):  # the first key of its line finished it
            return
        state, expected = self._moves[self._at].state, self._moves[self._at + 1].move
        move = self._lesson.attempt(self._rules.view(state, YOU), intent, expected)
        if isinstance(move, str):
            self.say(sentence(move))
        else:
            self._at += 1
            self._show(self._rules.apply(state, move)[1])
            self._go_on()

    def _go_on(self) -> None:
        if self._number + 1 == len(self._lesson.steps):
            self.client.close(self)
        else:
            self._number += 1
            self._begin()

    def _begin(self) -> None:
        if self._step.next_record:
            self._load()
            self._show(())
        for _move in range(self._step.watch):
            self._at += 1
            self._show(self._moves[self._at].events)
        self.say(self._step.text)

    def _show(self, events: Any) -> None:
        rules, state = self._rules, self._moves[self._at].state
        self.game.present(
            Position(
                self._at, rules.view(state, YOU), rules.to_move(state), events, outcome=rules.outcome(state)
            )
        )
