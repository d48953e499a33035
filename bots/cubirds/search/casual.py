"""A model of a casual player, who fills a hand toward flocks and looks at nobody's collection."""

from collections.abc import Sequence

import numpy as np

from cardtable.bots.cubirds.search.tables import BIG, NO_FLOCK, SMALL, SPECIES, Array, Tables, total
from cardtable.rules.cubirds.cards import Row
from cardtable.rules.cubirds.events import Laid
from cardtable.rules.cubirds.moves import SIDES
from cardtable.rules.cubirds.play import captured

GREED = 0.3  # the most that one more card is worth to it, in flocks
WHIM = 0.08
FEW_CARDS, KEEPS_DRAWING = 2, 0.25  # with so few cards, it draws only so often
# A lay that is worth this much less than the best is e times less likely, down to the chance of a slip.
INDIFFERENCE, SLIP = 0.06, 0.01
_PER_SMALL = (1 / SMALL).astype(np.float32)


def play_turn(tables: Tables, random: np.random.Generator) -> None:
    """Everything up to `end_turn`. Games of one world share their whims."""

    def luck(*shape: int) -> Array:
        return random.random((*shape, tables.casual.shape[1]), np.float32).take(tables.world, axis=-1)

    hand, rows, places = tables.hands[0], tables.rows, tables.places
    gain = ((hand + rows) * _PER_SMALL) ** 2 - (hand * _PER_SMALL) ** 2 + rows * GREED * luck() ** 4
    left = (gain[:, None] * (places[:, None] < places[:, :, None])).sum(axis=2)
    hauls = np.stack([left, gain.sum(axis=1, keepdims=True) - left - gain]) * (rows > 0)
    kept = 0 if tables.lay_all else hand - 1
    scores = hauls + (kept * _PER_SMALL) ** 2 - (hand * _PER_SMALL) ** 2 + WHIM * luck(*hauls.shape[:-1])
    best = np.where(hand > 0, scores, -np.inf).reshape(-1, len(tables)).argmax(axis=0)
    side, row, species = np.unravel_index(best, hauls.shape[:-1])
    may_draw = tables.lay(species, row, side.astype(bool))
    tables.refill(row)
    tables.draw(may_draw & ((total(hand) > FEW_CARDS) | (luck() < KEEPS_DRAWING)))
    worth = (hand >= SMALL).view(np.int8) + (hand >= BIG)
    tables.flock(np.where(worth.any(axis=0), (worth + luck(len(hand))).argmax(axis=0), NO_FLOCK))


def log_likelihood(lay: Laid, rows: Sequence[Row], hands: Array, lay_all: bool) -> Array:
    """Of that lay, for a casual player who holds each of these hands."""
    lays = {(bird, captured(row, bird, side)) for bird in SPECIES for row in rows for side in SIDES}
    birds, hauls = zip((lay.species, lay.captured), *sorted(lays), strict=True)
    laid = [SPECIES.index(bird) for bird in birds]
    taken = np.array([[haul.count(bird) for bird in SPECIES] for haul in hauls]) * _PER_SMALL.T
    held, kept = hands * _PER_SMALL, (0 if lay_all else hands - 1) * _PER_SMALL
    losses = np.where(hands > 0, held**2 - kept**2, np.inf)
    scores = 2 * taken @ held + (taken**2).sum(axis=1, keepdims=True) - losses[laid]
    fit: Array = np.log(SLIP + np.exp((scores[0] - scores.max(axis=0)) / INDIFFERENCE))
    return fit
