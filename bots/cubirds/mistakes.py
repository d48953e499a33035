"""What a move cost, in birds, beside a better one."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from cardtable.bots.cubirds.aims import (
    EMPTYING,
    Aim,
    aim_of,
    can_end_round,
    hand_after,
    next_flock,
    threats,
    unseen,
)
from cardtable.bots.cubirds.hint import Contrast
from cardtable.bots.cubirds.lays import preview, winning_flock
from cardtable.rules.cubirds.cards import Species, flock_worth, size
from cardtable.rules.cubirds.moves import Draw, Flock, Lay, Move
from cardtable.rules.cubirds.view import View

# Where there are two numbers, `against` is the better move's.
Kind = Literal[
    "missed_win",  # `against` `species` would have won
    "threw_away",  # it laid `species`, and left `number` of them
    "took_less",  # it left `number` `species`, where the better move captures more
    "fed_rival",  # it laid `species`, which `seat` wants
    "left_to_rival",  # it left `number` `species` that the better move captures, and that `seat` wants
    "kept_cards",  # it left `number` cards in hand
    "no_draw",  # it drew nothing, and so had no chance of `species`, if one is set
    "flocked_early",  # it flocked `number` `species`, which collected `against`
    "flocked_late",  # it kept a flock of `number` `species` in hand
    "wrong_row",  # it left the same hand
]


class Mistake(NamedTuple):
    kind: Kind
    species: Species | None = None
    number: int = 0
    against: int = 0
    seat: int | None = None


def aim_missed(view: View, better: Move, found: Contrast | None, mistake: Mistake) -> Aim | None:
    """Of the better move's aims, the one that the mistake set back."""
    aim = aim_of(view, better, Contrast("sheds") if mistake.kind == "kept_cards" else found)
    bird = mistake.species if mistake.kind in ("threw_away", "took_less") else None
    return next_flock(view, bird, mistake.against) if bird and not (aim and aim.species == bird) else aim


def mistake_in(view: View, played: Move, better: Move, found: Contrast | None) -> Mistake:
    """`found` is what the search saw in the better move."""
    left, could = hand_after(view, played), hand_after(view, better)
    if (bird := winning_flock(view, better)) and not winning_flock(view, played):
        return Mistake("missed_win", bird, against=could.get(bird, view.hand.get(bird, 0)))
    if isinstance(played, Lay) and isinstance(better, Lay):
        return _in_a_lay(view, played, better, found)
    if isinstance(better, Flock) and better.species:
        return Mistake("flocked_late", better.species, view.hand[better.species])
    if isinstance(played, Flock) and played.species:
        held = view.hand[played.species]
        return Mistake("flocked_early", played.species, held, flock_worth(played.species, held))
    if better == Draw(True):
        aim = aim_of(view, better, found)
        return Mistake("no_draw", aim.species if aim and unseen(view, aim.species) else None)
    drawn = min(2, view.deck_size + size(view.discard))
    return Mistake("kept_cards", number=size(left) + drawn, against=size(could))


def _in_a_lay(view: View, played: Lay, better: Lay, found: Contrast | None) -> Mistake:
    left, could = Counter(hand_after(view, played)), Counter(hand_after(view, better))
    short, aim = could - left, aim_of(view, better, found)

    def short_of(bird: Species) -> Mistake:
        return Mistake("threw_away" if bird == played.species else "took_less", bird, left[bird], could[bird])

    wanted = [(found.seat, found.species)] if found and found.point.startswith("rival") else []
    if helped := _help_to_a_rival(view, played, better, wanted):
        return helped
    if aim and aim.species in short:
        return short_of(aim.species)
    winning = [(seat, bird) for seat, birds in threats(view).items() for bird in birds]
    if helped := _help_to_a_rival(view, played, better, winning):
        return helped
    emptying = can_end_round(view, better) or (found and found.point in EMPTYING)
    if left.total() > could.total() and (emptying or not short):
        return Mistake("kept_cards", number=left.total(), against=could.total())
    return short_of(short.most_common(1)[0][0]) if short else Mistake("wrong_row")


def _help_to_a_rival(
    view: View, played: Lay, better: Lay, wanted: Sequence[tuple[int | None, Species | None]]
) -> Mistake | None:
    """`wanted` are seats, each with a bird that it could use."""
    for seat, bird in wanted:
        if bird and played.species == bird != better.species:
            return Mistake("fed_rival", bird, seat=seat)
        if (
            bird
            and (left := preview(view, better).taken.count(bird) - preview(view, played).taken.count(bird))
            > 0
        ):
            return Mistake("left_to_rival", bird, left, seat=seat)
    return None
