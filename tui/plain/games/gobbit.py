"""Gobb'It by ear: one key for each slap, and few words, since the next card does not wait for the voice."""

import string
from collections.abc import Sequence
from functools import partial

from cardtable.net.client.news import Position
from cardtable.net.protocol.intents import SetAutoFlip
from cardtable.rules.gobbit import events
from cardtable.rules.gobbit.cards import Animal, Back, Face
from cardtable.rules.gobbit.events import Event, RoundWon
from cardtable.rules.gobbit.judge import Verdict, is_poltergeist
from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.rules.gobbit.view import View
from cardtable.tui.gobbit.hands import Hands
from cardtable.tui.plain.games.game import GameContext, PlainGame, usual_cap
from cardtable.tui.plain.screen import Client, Keys
from cardtable.tui.plain.vocabulary import Commands, word
from cardtable.tui.plain.voice import Question, sentence
from cardtable.tui.terminal import now
from cardtable.tui.words import _, cards, listed, ngettext, pgettext
from cardtable.tui.words.game_words import Lesson, Step, Viewer
from cardtable.tui.words.gobbit.names import KEYS, animal_name, colour_name, rule_text
from cardtable.tui.words.gobbit.narration import fault
from cardtable.tui.words.gobbit.rules import expert_tutorial
from cardtable.tui.words.gobbit.rules import tutorial as gobbit_tutorial

DEFEND_KEYS, CALL_KEYS = " .", "0" + KEYS["call"].usual


def key_of(seat: int, viewer: Viewer) -> int:
    """Piles are counted from the player's left; a spectator's from the first seat."""
    return seat + 1 if viewer.you is None else (seat - viewer.you) % len(viewer.names)


def pile(seat: int, viewer: Viewer) -> str:
    return pgettext("whose card", "you") if seat == viewer.you else str(key_of(seat, viewer))


def card(face: Face) -> str:
    """A card in words. A gorilla's colour never matters, and is left out."""
    animal = animal_name(face.animal)
    return animal if face.animal is Animal.GORILLA else f"{animal} {'-'.join(map(colour_name, face.colours))}"


def flip(face: Face, seat: int, viewer: Viewer) -> str:
    """A flip in words, without commas, at which a voice would pause."""
    return f"{card(face)} {pile(seat, viewer)}"


def narrate(event: events.Event, viewer: Viewer, brief: bool) -> str:
    match event:
        case events.Flipped(seat, face):
            return flip(face, seat, viewer)
        case events.Slapped():
            return _slap(event, viewer, brief)
        case events.Called(first, last, _won):
            slowest = listed([viewer.name(seat) for seat in last])
            text = _("Gobb'it! You are first.") if first == viewer.you else _("Gobb'it! {name} is first.")
            lost = "" if brief or not last else " " + _("Last: {names}.").format(names=slowest)
            return text.format(name=viewer.name(first)) + lost
        case events.RoundWon(seat, points):
            won = ngettext(
                "{name} wins the round, and {n} point.", "{name} wins the round, and {n} points.", points
            )
            return won.format(name=viewer.name(seat), n=points)


def _slap(slap: events.Slapped, viewer: Viewer, brief: bool) -> str:
    yours, actor = slap.seat == viewer.you, pile(slap.seat, viewer)
    if slap.verdict.error:
        if not yours:
            return _("{pile} errs.").format(pile=actor)
        return (
            _("Error.")
            if brief
            else _("Error: {why}.").format(why=fault(slap.verdict, slap.own, slap.target))
        )
    if slap.hit == CEMETERY:
        return ""
    if not slap.cards:
        return _("Too late.") if yours else ""
    eats = slap.verdict is Verdict.EAT
    if slap.verdict is Verdict.DEFEND:
        text = _("You are safe.") if yours else _("{pile} is safe.")
    elif yours:
        text = _("You eat pile {target}.") if eats else _("You kill pile {target}.")
    elif slap.hit == viewer.you:
        text = _("{pile} eats you.") if eats else _("{pile} kills you.")
    else:
        text = _("{pile} eats {target}.") if eats else _("{pile} kills {target}.")
    return text.format(pile=actor, target=pile(slap.hit, viewer))


def seating(viewer: Viewer) -> str:
    rivals = sorted((key_of(seat, viewer), seat) for seat in range(len(viewer.names)) if seat != viewer.you)
    named = (_("{n} is {name}").format(n=key, name=viewer.name(seat)) for key, seat in rivals)
    return _("The piles: {piles}.").format(piles=", ".join(named))


def piles(view: View, viewer: Viewer) -> str:
    seats = sorted(view.seats, key=lambda seat: key_of(seat, viewer))
    shown = [flip(face, seat, viewer) + "." for seat in seats if (face := view.faces[seat])]
    cemetery = _("Cemetery: {cards}.").format(cards=cards(view.cemetery_size)) if view.cemetery_size else ""
    return " ".join([*(shown or [_("No card is showing.")]), cemetery]).strip()


def score(view: View, seat: int, viewer: Viewer) -> str:
    points = view.scores[seat]
    text = ngettext("{name}: {n} point, {cards}.", "{name}: {n} points, {cards}.", points)
    name = _("You") if seat == viewer.you else viewer.name(seat)
    return text.format(name=name, n=points, cards=cards(view.draw_sizes[seat] + view.discard_sizes[seat]))


class PlainGobbit(PlainGame[View, Event]):
    HEAD_START_MS = 1000
    LATEST = 6
    UNLISTED = ("hand", "rows", "row")

    def __init__(self, client: Client, context: GameContext) -> None:
        super().__init__(client, context)
        self._hands = Hands()

    @classmethod
    def lesson(cls) -> Lesson:
        return gobbit_lesson()

    @classmethod
    def variant_lesson(cls) -> Lesson:
        return expert_lesson()

    def present(self, position: Position[View, Event]) -> None:
        if self.viewer.you is not None and (position.recap or not self.position):
            self.context.act(SetAutoFlip(True))
        super().present(position)
        self._hands.stopwatch.painted(position.race.beat if position.race else position.number, now())

    def narrate(self, event: Event) -> str:
        return narrate(event, self.viewer, self.brief)

    def overview(self) -> Sequence[str]:
        view = self.view
        keys = "" if self.brief or self.viewer.you is None else self.advice()
        return [
            seating(self.viewer),
            keys,
            piles(view, self.viewer) * any(view.faces),
            self._rule(),
        ]

    def changes(self, before: View) -> Sequence[str]:
        assert self.position
        view, you = self.view, self.viewer.you
        if any(isinstance(event, RoundWon) for event in self.position.events):
            return () if self.brief else self.scores()[:1]
        lines = [self._rule() or _("No rule now.")] if view.rule != before.rule else []
        if you is not None and before.has_cards(you) and not view.has_cards(you):
            lines.append(_("You are out: kill twins.") if is_poltergeist(view, you) else _("You are out."))
        return lines

    def scores(self) -> Sequence[str]:
        seats = sorted(self.view.seats, key=lambda seat: key_of(seat, self.viewer))
        return [score(self.view, seat, self.viewer) for seat in seats]

    def ending(self) -> Sequence[str]:
        race, you = self.position and self.position.race, self.viewer.you
        if not (race and race.tallies and you is not None and (tally := race.tallies[you]).median_ms):
            return self.scores()
        times = _("Your best time was {best} ms, and your median {median} ms.")
        return [*self.scores(), times.format(best=tally.best_ms, median=tally.median_ms)]

    def question(self) -> Question | None:
        return None

    def commands(self) -> Commands:
        def read_piles(_rest: str) -> None:
            self.say(piles(self.view, self.viewer), self._rule())

        return {
            "piles": read_piles,
            "hand": read_piles,
            "rows": read_piles,
            "row": read_piles,
            **super().commands(),
        }

    def advice(self) -> str:
        keys = _(
            "Each flip is an animal, its colour and its pile. A pile's number slaps it, Space defends "
            "yours, and 0 calls Gobb'it."
        )
        if not self.view.options.expert:
            return keys
        names = (f"{KEYS[f'say_{animal}'].usual.upper()} {animal_name(animal)}" for animal in Animal)
        expert = _("When a rule asks for it, first clap with {clap}, or name the animal: {names}.")
        return f"{keys} {expert.format(clap=KEYS['clap'].usual.upper(), names=', '.join(names))}"

    def answer(self, line: str, when: float) -> bool:
        """Where the terminal sends only whole lines, the keys come with an Enter."""
        keys, pressed = self.keys(when), (line.replace(" ", "") or line[:1]).lower()
        if not (0 < len(pressed) <= 2 and all(character in keys for character in pressed)):
            return False
        for character in pressed:
            keys[character]()
        return True

    def keys(self, when: float) -> Keys:
        """The keys that act now. A letter with no use is left free to begin a command."""
        you = self.viewer.you
        if you is None or not self.position or self.position.outcome or not self.context.takes_moves():
            return {}
        hits: dict[str, Hit] = {
            str(key_of(seat, self.viewer)): seat for seat in self.view.seats if seat != you
        }
        hits |= dict.fromkeys(DEFEND_KEYS, you) | dict.fromkeys(CALL_KEYS, CEMETERY)
        # A stray digit must not begin a line, behind which the flips would wait.
        keys: Keys = {key: partial(self.say, _("No pile {n}.").format(n=key)) for key in string.digits}
        keys |= {key: partial(self._slap, you, hit, when) for key, hit in hits.items()}
        if self.view.rule is Back.CLAP:
            keys[KEYS["clap"].usual] = self._hands.clap
        elif self.view.rule is Back.NAME:
            keys |= {KEYS[f"say_{animal}"].usual: partial(self._hands.say, animal) for animal in Animal}
        return keys

    def _slap(self, seat: int, hit: Hit, when: float) -> None:
        if slap := self._hands.slap(seat, hit, when, self.context.round_trip_ms()):
            self.context.act(slap)

    def _rule(self) -> str:
        rule = self.view.rule
        return sentence(_("Rule: {name}").format(name=rule_text(rule))) if rule else ""


def expert_lesson() -> Lesson:
    """The screen's, with the pile to slap named, since a listener cannot see its number."""
    lesson = expert_tutorial(usual_cap)
    piles = ("", _("It is on pile {n}.").format(n=1), _("It is on pile {n}.").format(n=2), "")
    steps = [
        step._replace(text=f"{step.text} {where}".strip())
        for step, where in zip(lesson.steps, piles, strict=True)
    ]
    return lesson._replace(steps=steps)


def gobbit_lesson() -> Lesson:
    """The tutorial's own record, in words for someone who cannot see the table."""
    steps = [
        Step(
            _(
                "In Gobb'It players flip cards in turn, and you are the animal on your own pile. Yours are "
                "flipped for you. This lesson has no clock. Type {piles} to hear the cards again."
            )
        ),
        Step(
            _("You are a red chameleon, and eat red mouchtiks. There is one on pile 2: slap it."),
            watch=3,
            yours=True,
        ),
        Step(
            _("Now you are a snake, and eat chameleons of your own colour. Slap your prey."),
            watch=2,
            yours=True,
        ),
        Step(
            _("You can be prey too. A hunter of your colour is on the table: defend with Space."),
            watch=2,
            yours=True,
        ),
        Step(
            _("A gorilla kills any other animal, and sends its pile to the cemetery. Slap pile 1."),
            watch=3,
            yours=True,
        ),
        Step(
            _(
                "Once there is a cemetery, listen for mouchtiks. They now show all three colours: call "
                "Gobb'it with 0."
            ),
            watch=3,
            yours=True,
        ),
        Step(
            _(
                "The quickest takes the slowest player's pile. A wrong slap sends yours to the cemetery, "
                "and a missed chance costs nothing. The last player with cards wins the round."
            )
        ),
    ]
    steps = [step._replace(text=step.text.format(piles=word("piles"))) for step in steps]
    return gobbit_tutorial(usual_cap)._replace(steps=steps)
