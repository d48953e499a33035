"""CuBirds by numbered choices, or by a move typed whole, such as `owl 3 left`, `O3L` or `flock owl`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from cardtable.bots.cubirds.hint import Hint
from cardtable.net.client.news import Position
from cardtable.net.protocol.intents import AskHint, Play
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.cards import Species, flock_worth, plus
from cardtable.rules.cubirds.events import Event, Laid, RoundEnded
from cardtable.rules.cubirds.moves import SIDES, Draw, Flock, Lay, Move, Side
from cardtable.rules.cubirds.state import ROWS
from cardtable.rules.cubirds.view import View
from cardtable.rules.cubirds.winning import winning_reason
from cardtable.tui.plain.games import cubirds_words as words
from cardtable.tui.plain.games.game import PlainGame, usual_cap
from cardtable.tui.plain.vocabulary import (
    Commands,
    Spellings,
    exactly,
    folded,
    meanings,
    nearest,
    number_in,
    word,
)
from cardtable.tui.plain.voice import Choice, Question, sentence
from cardtable.tui.words import _, cards, either, notices, pgettext
from cardtable.tui.words.cubirds.hints import fits, reason_for
from cardtable.tui.words.cubirds.names import birds
from cardtable.tui.words.cubirds.rules import tutorial as cubirds_tutorial
from cardtable.tui.words.game_words import Lesson, Step

_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_FILLERS = {"lay", "at", "the", "of", "row", "in", "on"}


class PlainCuBirds(PlainGame[View, Event]):
    LATEST = 20

    _bird: Species | None = None  # chosen, and waiting for its row

    @classmethod
    def lesson(cls) -> Lesson:
        return cubirds_lesson()

    def present(self, position: Position[View, Event]) -> None:
        if not self.position or self.position.number != position.number:
            self._bird = None
        super().present(position)

    def narrate(self, event: Event) -> str:
        return words.narrate(event, self.viewer, self.brief)

    def recall(self, event: Event) -> str:
        return words.narrate(event, self.viewer, self.brief, in_full=True)

    def closes_my_turn(self, event: Event) -> bool:
        return isinstance(event, Laid) and event.seat == self.viewer.you

    def overview(self) -> Sequence[str]:
        rows = [words.row(self.view, number) for number in range(ROWS)]
        return [*rows, "" if self.view.seat is None else words.hand(self.view), self._whose_turn()]

    def changes(self, before: View) -> Sequence[str]:
        return [*words.near_wins(before, self.view, self.viewer), *self._new_cards(before)]

    def _new_cards(self, before: View) -> Sequence[str]:
        assert self.position
        if self.view.seat is None:
            return ()
        if any(isinstance(event, RoundEnded) for event in self.position.events):
            return [words.hand(self.view)]
        drawn = Counter(self.view.hand) - Counter(before.hand)
        return [_("You draw {birds}.").format(birds=words.heap(drawn))] * bool(
            before.phase == "draw" and drawn
        )

    def scores(self) -> Sequence[str]:
        seats = sorted(range(len(self.view.collections)), key=lambda seat: seat != self.viewer.you)
        return [words.score(self.view, seat, self.viewer, self.brief) for seat in seats]

    def show_hint(self, hint: object) -> None:
        assert isinstance(hint, Hint)
        if not fits(hint, self.view):
            self.say(sentence(notices.refusal("coach_failed")))
            return
        move = CUBIRDS.read_move(hint.move)
        said = words.as_typed(move) if isinstance(move, Lay) else self.describe(move)
        reason = reason_for(hint, self.view, self.viewer)[: 1 if self.brief else None]
        self.say(" ".join([_("Hint: {move}.").format(move=said), *map(sentence, reason)]))
        assert self.position
        play = partial(self.context.act, Play(self.position.number, hint.move))  # in no later position
        choices = [Choice(_("yes"), play), Choice(_("no"), lambda: None)]
        self.client.ask(Question(_("Play it?"), choices, yes_or_no=True))

    def question(self) -> Question | None:
        if not self.my_turn:
            return None
        view, brief = self.view, self.brief
        if view.phase == "draw":
            no = _("do not draw") if view.hand else _("do not draw, and end the round")
            choices = [self._choice(_("draw two cards"), Draw(True)), self._choice(no, Draw(False))]
            return Question(
                _("Draw?") if brief else _("You took nothing. Will you draw?"), choices, urgent=True
            )
        if view.phase == "flock":
            flocks = (move for move in view.legal_moves() if isinstance(move, Flock))
            choices = [self._choice(self._flock_label(move.species), move) for move in flocks]
            return Question(_("Flock?") if brief else _("Will you flock?"), choices, urgent=True)
        if bird := self._bird:
            text = (
                _("Where?") if brief else _("Where will you lay your {bird}? Type {back} for another bird.")
            )
            choices = [self._choice(self._lay_label(lay), lay) for lay in self._lays(bird)]
            return Question(text.format(bird=words.one_bird(bird), back=word("back")), choices)
        choices = [Choice(self._bird_label(bird), partial(self._pick, bird)) for bird in view.hand]
        return Question(_("Your turn.") if brief else _("Your turn. Which bird will you lay?"), choices, True)

    def commands(self) -> Commands:
        commands: dict[str, Callable[[str], object]] = {
            "hand": lambda _rest: self.say(
                words.hand(self.view), "" if self.brief else words.flock_needs(self.view)
            ),
            "rows": self._read_rows,
            "row": self._read_rows,
            "discards": lambda _rest: self.say(words.discards(self.view)),
            "hint": lambda _rest: self._ask_hint(),
        }
        if self._bird and self.my_turn:
            commands["back"] = lambda _rest: self._pick(None)
        return {**commands, **super().commands()}

    def advice(self) -> str:
        return how_to_type(self.view)

    def guess(self, line: str) -> bool:
        view = self.view
        try:
            move: Move | None = lay_in(line, view, self._bird)
            if not move and self.my_turn and view.phase != "lay":
                move = answer_in(line, view)
            out_of_order = not move and is_an_answer(line)
            bird = None if move or out_of_order else bird_in(line, view)
        except MistypedError as mistake:
            self.say(self.client.suggest(mistake.meant) if mistake.meant else str(mistake))
            return True
        if move or bird or out_of_order:
            self._attempt(move, bird)
        return bool(move or bird or out_of_order)

    def _whose_turn(self) -> str:
        turn = self.view.turn
        return "" if turn == self.viewer.you else _("{name} is to move.").format(name=self.viewer.name(turn))

    def _attempt(self, move: Move | None, bird: Species | None) -> None:
        view, bird = self.view, move.species if isinstance(move, Lay) else bird
        if not self.my_turn:
            refusal = notices.refusal("not_seated" if view.seat is None else "not_your_turn")
            self.say(f"{sentence(refusal)} {self._whose_turn()}".strip())
        elif not (move or bird):
            self.say(_("Lay a bird first.") if view.phase == "lay" else notices.refusal("wrong_phase"))
        elif bird and view.phase != "lay":
            if not move and Flock(bird) in view.legal_moves():
                self.play(Flock(bird))
            else:
                self.say(_("You have already laid this turn."))
        elif bird and bird not in view.hand:
            self.say(_("You hold no {bird}.").format(bird=words.one_bird(bird)) + " " + words.hand(view))
        elif move:
            self.play(move)
        else:
            self._pick(bird)

    def _ask_hint(self) -> None:
        assert self.position
        self.context.act(AskHint(self.position.number))

    def _read_rows(self, rest: str) -> None:
        number = number_in(rest)
        if rest and number not in range(1, ROWS + 1):
            self.say(_("The rows are 1 to {n}.").format(n=ROWS))
        else:
            self.say(*(words.row(self.view, row) for row in ([number - 1] if number else range(ROWS))))

    def _pick(self, bird: Species | None) -> None:
        self._bird = bird

    def _choice(self, label: str, move: Move) -> Choice:
        return Choice(label, partial(self.play, move))

    def _lays(self, bird: Species) -> list[Lay]:
        """The lays to choose from, the largest capture first."""
        lays = (move for move in self.view.legal_moves() if isinstance(move, Lay) and move.species == bird)
        return sorted(lays, key=lambda lay: -len(words.capture_of(self.view, lay)))

    def _bird_label(self, bird: Species) -> str:
        most = len(words.capture_of(self.view, self._lays(bird)[0]))
        if self.brief:
            return words.one_bird(bird)
        text = (
            _("{bird}, you hold {n}, can take {cards}") if most else _("{bird}, you hold {n}, takes nothing")
        )
        return text.format(bird=words.one_bird(bird), n=self.view.hand[bird], cards=cards(most))

    def _lay_label(self, lay: Lay) -> str:
        taken = words.capture_of(self.view, lay)
        return f"{words.end_of(lay.row, lay.side, self.brief)}, {words.takes(taken, self.brief)}"

    def _flock_label(self, bird: Species | None) -> str:
        view = self.view
        if bird is None or view.seat is None:
            return _("do not flock")
        worth = flock_worth(bird, view.hand[bird])
        if winning_reason(plus(view.collections[view.seat], [bird] * worth)):
            text = _("flock {birds}, and win")
        elif len(view.hand) == 1:
            text = _("flock {birds}, collect {n}, and end the round")
        else:
            text = _("flock {birds}, collect {n}")
        return text.format(birds=birds(bird, view.hand[bird]), n=worth)


class MistypedError(Exception):
    """It was meant as a move. The text says what is wrong, unless it is clear what was `meant`."""

    def __init__(self, text: str = "", meant: str = "") -> None:
        super().__init__(text)
        self.meant = meant


def lay_in(line: str, view: View, chosen: Species | None = None) -> Lay | None:
    """None unless it has the parts of one: words, and a number. A `chosen` bird need not be named."""
    tokens = _tokens(line)
    if len(tokens) > 3 and tokens[0].isdecimal() and sum(map(str.isdecimal, tokens)) == 2:
        del tokens[0]  # how many are laid, as the moves are told
    if chosen and len(tokens) == 2 and any(meanings(token, _sides()) for token in tokens):
        tokens.insert(0, chosen.value)
    names = [token for token in tokens if not token.isdecimal()]
    if len(tokens) != len(names) + 1 or len(names) < 2:
        return None
    number = int(next(token for token in tokens if token.isdecimal()))
    readings = (("".join(names[:-1]), names[-1]), ("".join(names[1:]), names[0]))
    for bird, side in readings:
        if (kinds := _species(bird, view)) and len(sides := meanings(side, _sides())) == 1:
            if not 1 <= number <= ROWS:
                raise MistypedError(_("The rows are 1 to {n}.").format(n=ROWS))
            return Lay(_the_one(kinds), number - 1, sides[0])
    for bird, side in readings:
        kind, end = _likeliest(bird, view), next(iter(meanings(side, _sides())), nearest(side, _sides()))
        if kind and end:
            raise MistypedError(meant=words.as_typed(Lay(kind, min(max(number, 1), ROWS) - 1, end)))
    if any(_likeliest(name, view) for name in names):
        raise MistypedError(how_to_type(view))
    return None


def bird_in(line: str, view: View) -> Species | None:
    """A line that only names one, in three letters or more. Fewer may be the start of a command."""
    tokens = _tokens(line)
    name = "".join(token for token in tokens if not token.isdecimal())
    if len(name) < 3:
        return None
    if not (kinds := _species(name, view)):
        if tokens[1:] and len(tokens[0]) >= 3 and _species(tokens[0], view):
            raise MistypedError(how_to_type(view))
        if kind := nearest(name, _birds(list(view.hand))):
            raise MistypedError(meant=words.one_bird(kind))
        return None
    if len(tokens) == 2 and tokens[1].isdecimal() and 1 <= int(tokens[1]) <= ROWS:
        lays = [words.as_typed(Lay(_the_one(kinds), int(tokens[1]) - 1, side)) for side in SIDES]
        raise MistypedError(_("Which side? Type {moves}.").format(moves=either(lays)))
    if name != "".join(tokens):
        raise MistypedError(how_to_type(view))
    return _the_one(kinds)


def is_an_answer(line: str) -> bool:
    return bool(exactly(next(iter(_tokens(line)), ""), _answers()))


def _answers() -> Spellings[str]:
    return {
        "yes": ("yes", pgettext("command", "yes")),
        "no": ("no", "pass", pgettext("command", "no")),
        "draw": ("draw", pgettext("command", "draw")),
        "flock": ("flock", pgettext("command", "flock")),
    }


def answer_in(line: str, view: View) -> Move | None:
    """The answer in a line to the question whether to draw, or to flock."""
    first, *rest = _tokens(line) or [""]
    answers = {answer: names for answer, names in _answers().items() if answer in ("yes", "no", view.phase)}
    if len(found := meanings(first, answers)) != 1:
        return None
    if view.phase == "draw":
        return Draw(found != ["no"])
    if found == ["no"]:
        return Flock(None)
    ready = [move.species for move in view.legal_moves() if isinstance(move, Flock) and move.species]
    if not (kinds := meanings("".join(rest), _birds(ready)) if rest else ready):
        raise MistypedError(_("You can flock {birds}.").format(birds=either([*map(words.one_bird, ready)])))
    return Flock(_the_one(kinds))


def how_to_type(view: View) -> str:
    example = Lay(next(iter(view.hand), Species.OWL), 2, "left")
    return _("A whole move is a bird, a row and a side, such as: {move}.").format(
        move=words.as_typed(example)
    )


def _tokens(line: str) -> list[str]:
    fillers = _FILLERS | set(
        map(folded, pgettext("words to skip in a typed move", "lay at the of row").split())
    )
    return [token for token in _TOKEN.findall(line) if folded(token) not in fillers]


def _birds(kinds: Sequence[Species]) -> Spellings[Species]:
    return {
        kind: (kind.value, f"{kind.value}s", words.one_bird(kind), birds(kind, 2).lstrip("2"))
        for kind in kinds
    }


def _sides() -> Spellings[Side]:
    return {side: (side, words.side_name(side)) for side in SIDES}


def _species(name: str, view: View) -> list[Species]:
    """The species that a word names. Those in the hand settle a doubt."""
    return meanings(name, _birds(list(view.hand))) or meanings(name, _birds(list(Species)))


def _likeliest(name: str, view: View) -> Species | None:
    return next(iter(_species(name, view)), None) or nearest(name, _birds(list(Species)))


def _the_one(kinds: Sequence[Species]) -> Species:
    if len(kinds) > 1:
        raise MistypedError(_("That could be {words}.").format(words=either([*map(words.one_bird, kinds)])))
    return kinds[0]


def cubirds_lesson() -> Lesson:
    """The tutorial's own record, in words for someone who cannot see the table."""
    steps = [
        Step(
            _(
                "CuBirds has four rows of birds, read from left to right. You capture birds from them, and "
                "turn sets into your collection. Type {rows} or {hand} to hear those again."
            )
        ),
        Step(
            _(
                "You win by collecting 7 different species, or 3 birds each of 2 species. You have 2 owls "
                "and a flamingo so far. Type {scores} to hear the collections."
            )
        ),
        Step(
            _(
                "Lay a bird at the end of a row, and you capture all that lies between it and its own kind. "
                "Choose your duck, then the left of row 1, to take the owls."
            ),
            yours=True,
        ),
        Step(
            _(
                "You hold 3 owls. Three make a small flock, which collects one bird; four would make a big "
                "flock, which collects two. Flock them."
            ),
            yours=True,
        ),
        Step(_("Three owls in your collection: half of a win. Bix had only one card left."), watch=1),
        Step(
            _(
                "A turn that ends with an empty hand ends the round. Every hand is discarded, all get 8 new "
                "cards, and that player goes again."
            ),
            watch=2,
        ),
        Step(
            _("Sometimes it pays to capture nothing. You can also type a move whole. Type: {move}."),
            yours=True,
        ),
        Step(_("When you capture nothing, you may draw two cards. Draw them."), yours=True),
        Step(
            _(
                "Two flamingos make a small flock, but you need to collect two more, and that takes a big "
                "flock of three. Do not flock yet."
            ),
            yours=True,
        ),
        Step(
            _("There is a flamingo in row 3, just beside a toucan. Can you capture it?"), watch=1, yours=True
        ),
        Step(_("Three flamingos make a big flock. Flock them!"), yours=True),
        Step(
            _(
                "You win, with 3 owls and 3 flamingos. That is the whole game! Against bots, {hint} "
                "suggests a move."
            )
        ),
    ]
    commands = {command: word(command) for command in ("rows", "hand", "scores", "hint")}
    move = words.as_typed(Lay(Species.PARROT, 1, "left"))
    steps = [step._replace(text=step.text.format(move=move, **commands)) for step in steps]
    return cubirds_tutorial(usual_cap)._replace(steps=steps)
