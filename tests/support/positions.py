"""Small positions for examples. The cards that a test does not mention go where they do no harm."""

from collections import Counter

from cardtable.rules import cubirds, gobbit
from cardtable.rules.cubirds.cards import DECK as BIRD_DECK
from cardtable.rules.gobbit.cards import DECK as JUNGLE_DECK

QUIET_ROW = "robin warbler magpie"


def birds_position(
    row=QUIET_ROW, hands=("owl duck", "parrot"), collections=(), deck="", phase="lay", rest="deck", rows=None
):
    """`row` is the first row. `rest`: where all other cards lie; "deck" puts them under those given."""
    rows = [text.split() for text in rows or (row, QUIET_ROW, QUIET_ROW, QUIET_ROW)]
    hands = [Counter(text.split()) for text in hands]
    collections = [Counter(text.split()) for text in [*collections, *[""] * len(hands)][: len(hands)]]
    left = Counter(map(str, BIRD_DECK))
    for cards in (*rows, *hands, *collections, deck.split()):
        left.subtract(cards)
    assert min(left.values()) >= 0, left
    position = {
        "rows": rows,
        "hands": hands,
        "collections": collections,
        "deck": deck.split(),
        "phase": phase,
    }
    if rest == "deck":
        position["deck"] += left.elements()
    elif rest == "discard":
        position["discard"] = +left
    else:
        position["rows"][3] += sorted(left.elements())
    return position


def birds_table(*args, lay="one", **kwargs):
    position = birds_position(*args, **kwargs)
    return cubirds.from_position(position, cubirds.Options(lay), len(position["hands"]), seed=1)


def jungle_position(*piles, cemetery="", empty=(), draws=None, turn=0, quiet=0, scores=None):
    """Each pile is its cards, top first. The seats in `empty` have no draw pile, and `draws` fixes others."""
    pool = list(JUNGLE_DECK)

    def take(text):
        cards = []
        for name in text.split():
            cards.append(next(card for card in pool if f"{card}:".startswith(f"{name}:")))
            pool.remove(cards[-1])
        return cards

    buried, discards = take(cemetery), [take(pile) for pile in piles]
    fixed = dict.fromkeys(empty, "") | (draws or {})
    hidden = [take(fixed.get(seat, "")) for seat in range(len(piles))]
    takers = [seat for seat in range(len(piles)) if seat not in fixed]
    for place, card in enumerate(pool):
        (hidden[takers[place % len(takers)]] if takers else buried).append(card)
    position = {"draws": hidden, "discards": discards, "cemetery": buried, "turn": turn, "quiet": quiet}
    return position | {"scores": scores or [0] * len(piles)}


def showing(*piles, expert=False, circle=False, target=12, **kwargs):
    options = gobbit.Options(expert, circle, target)
    return gobbit.from_position(jungle_position(*piles, **kwargs), options, len(piles), seed=1)
