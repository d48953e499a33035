"""A bot with a person's reflexes and lapses, and the ladder of its speeds."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from cardtable.bots.gobbit.reflex import Reflex, own_seat
from cardtable.bots.kinds import Ladder
from cardtable.rules.gobbit.cards import Animal, Back, Face
from cardtable.rules.gobbit.judge import food_chain, judge, proper_slap, right_slaps
from cardtable.rules.gobbit.moves import CEMETERY, Slap
from cardtable.rules.gobbit.view import View

FLOOR = 0.4  # the part of a median reaction that no luck shortens
SPREAD = 0.4  # sigma of the log-normal rest
USUAL_CARDS_UP = 3
PER_CARD = 0.04  # slower, for each card up beyond the usual
EXPERT_RULE = 1.12
SECOND_SLAP_MS = 140  # one hand, so one slap after another
# Each rung is about 5% quicker than the one below, which is already a clear edge.
_SPEEDS_MS = (
    *(2000, 1900, 1800, 1700, 1600, 1500, 1420, 1350, 1280, 1220, 1160, 1100),
    *(1050, 1000, 950, 900, 860, 820, 785, 750, 715, 680, 650, 620, 590, 560, 530, 500),
    *(475, 450, 425, 400, 375, 350),
)


class Skill(Struct, frozen=True):
    median_ms: float
    misses: float  # the share of chances not noticed on a beat
    blunders: float  # the share of near misses that it falls for
    leisure: float = 1.0  # how much its table slows the flips


EASY = Skill(1100, misses=0.2, blunders=0.06, leisure=1.3)
NORMAL = Skill(750, misses=0.1, blunders=0.035)
HARD = Skill(500, misses=0.04, blunders=0.015)
_LEVELS = {"easy": EASY, "normal": NORMAL, "hard": HARD}


class HumanLike:
    def __init__(self, skill: Skill, seed: int) -> None:
        self.skill = skill
        self._random = Random(seed)
        self._faces: tuple[Face | None, ...] = ()

    def react(self, view: View) -> list[Reflex]:
        seat, chance = own_seat(view), self._random.random
        before, self._faces = self._faces or view.faces, view.faces
        slaps = [slap for slap in right_slaps(view, seat) if chance() >= self.skill.misses]
        if view.rule in (Back.NAME, Back.CLAP) and chance() < 2 * self.skill.blunders:
            slaps = [replace(slap, say=None, clap=False) for slap in slaps]
        if not slaps and chance() < self.skill.blunders:
            slaps = _near_misses(view, seat, before)
            slaps = [self._random.choice(slaps)] if slaps else []
        self._random.shuffle(slaps)
        first = self._reaction(view)
        return [Reflex(slap, first + place * SECOND_SLAP_MS) for place, slap in enumerate(slaps)]

    def _reaction(self, view: View) -> float:
        cards_up = sum(face is not None for face in view.faces)
        load = (1 + PER_CARD * (cards_up - USUAL_CARDS_UP)) * (EXPERT_RULE if view.rule else 1)
        luck = FLOOR + (1 - FLOOR) * self._random.lognormvariate(0, SPREAD)
        return self.skill.median_ms * load * luck


def _near_misses(view: View, seat: int, before: tuple[Face | None, ...]) -> list[Slap]:
    """Errors that the card just flipped makes tempting."""
    fresh = [other for other in view.seats if view.faces[other] not in (None, before[other])]
    own, slaps = view.faces[seat], []
    for other in view.seats:
        face = view.faces[other]
        if own and face and other != seat and (other in fresh or seat in fresh):
            if _looks_like_a_meal(own, face, view.rule):
                slaps.append(proper_slap(view, seat, other))
            if _looks_like_a_meal(face, own, view.rule):
                slaps.append(Slap(seat, seat))
    mouchtiks = [other for other, face in enumerate(view.faces) if face and face.animal is Animal.MOUCHTIK]
    if len(mouchtiks) > 1 and view.has_cards(seat) and set(mouchtiks) & set(fresh):
        slaps.append(Slap(seat, CEMETERY))
    return [slap for slap in slaps if judge(view, slap).error]


def _looks_like_a_meal(eater: Face, prey: Face, rule: Back | None) -> bool:
    """The right animals in any colour, under this rule or from habit; or a snake on its colour."""
    pair = (eater.animal, prey.animal)
    if pair == (Animal.SNAKE, Animal.MOUCHTIK):
        return eater.shares_colour(prey)
    return pair in food_chain(rule) or pair in food_chain(None)


def skill_at(ms: float) -> Skill:
    """With the lapses of the levels on either side."""
    slow, quick = (EASY, NORMAL) if ms >= NORMAL.median_ms else (NORMAL, HARD)
    share = min(1, max(0, (slow.median_ms - ms) / (slow.median_ms - quick.median_ms)))

    def between(low: float, high: float) -> float:
        return low + share * (high - low)

    # Below `easy` the flips slow down in step with the hands.
    leisure = between(slow.leisure, quick.leisure) * max(1, ms / EASY.median_ms)
    return Skill(ms, between(slow.misses, quick.misses), between(slow.blunders, quick.blunders), leisure)


_NAMES = {skill.median_ms: level for level, skill in _LEVELS.items()}
SKILLS = {_NAMES.get(ms, f"{ms}ms"): skill_at(ms) for ms in _SPEEDS_MS} | _LEVELS
LADDER = Ladder(tuple(SKILLS), first=_SPEEDS_MS.index(1000) + 1, odds=0.8, speeds_ms=_SPEEDS_MS)
