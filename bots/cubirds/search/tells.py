"""What a rival's play says of its hand."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from cardtable.bots.cubirds.memory import recall, rewound, this_round
from cardtable.bots.cubirds.search.casual import log_likelihood
from cardtable.bots.cubirds.search.features import glimpse, goals_of
from cardtable.bots.cubirds.search.network import trained
from cardtable.bots.cubirds.search.policy import every_lay
from cardtable.bots.cubirds.search.tables import (
    BIG,
    KINDS,
    SMALL,
    SPECIES,
    Array,
    Dealer,
    Tables,
    heap,
    total,
)
from cardtable.rules.cubirds.events import Drew, Event, Flocked, Laid
from cardtable.rules.cubirds.view import View

LAYS_EXPLAINED = 3  # of a casual rival
# What each sign adds to the log likelihood of a careful rival's hand, as fitted to games between two `hard`.
SMALL_FLOCK_KEPT, BIG_FLOCK_KEPT, WIN_MISSED = -0.4, -0.6, -2.7
DRAW_DECLINED, MOST_LOOSE = -1.7, 4  # for each species that makes no flock, up to so many
SLIP = 0.002  # the least chance of any lay


def casual_fit(view: View, history: Sequence[Event], seat: int, hands: Array, dealer: Dealer) -> Array:
    """The log likelihood of that seat's last lays, for a casual player who now holds each of these hands."""
    hands, lay_all, fits = hands.copy(), view.options.lay == "all", list[Array]()
    for event, rows in rewound(view, this_round(history)):
        if not isinstance(event, Flocked | Drew | Laid) or event.seat != seat:
            continue
        if isinstance(event, Flocked):
            hands[SPECIES.index(event.species)] = event.shown
        elif isinstance(event, Drew):
            hands = _undrawn(hands, event, dealer)
        else:
            hands = _unlaid(hands, event, lay_all)
            fits.append(log_likelihood(event, rows, hands, lay_all))
            if len(fits) == LAYS_EXPLAINED:
                break
    fit: Array = sum(fits, np.zeros(hands.shape[1]))
    return fit


def careful_fit(view: View, history: Sequence[Event], seat: int, hands: Array, dealer: Dealer) -> Array:
    """The log likelihood of that seat's last turn, for a careful player who now holds each of these hands."""
    events = this_round(history)
    lays = [at for at, event in enumerate(events) if isinstance(event, Laid) and event.seat == seat]
    if not lays:
        return np.zeros(hands.shape[1])
    table = _before(view, events, lays[-1], seat, dealer)
    lay, *rest = (e for e in events[lays[-1] :] if isinstance(e, Laid | Drew | Flocked) and e.seat == seat)
    assert isinstance(lay, Laid)
    hands, fit = hands.copy(), np.zeros(hands.shape[1])
    if rest and isinstance(flock := rest[-1], Flocked):
        hands[SPECIES.index(flock.species)] = flock.shown
    else:
        fit += SMALL_FLOCK_KEPT * (hands >= SMALL).any(axis=0) + BIG_FLOCK_KEPT * (hands >= BIG).any(axis=0)
    fit += WIN_MISSED * goals_of(table.collections).won_by(hands).any(axis=0)
    if rest and isinstance(draw := rest[0], Drew):
        hands = _undrawn(hands, draw, dealer)
        if not draw.count:
            fit += DRAW_DECLINED * np.minimum(total((hands > 0) & (hands < SMALL)), MOST_LOOSE)
    fit += np.log(SLIP + _chance_of(lay, table, _unlaid(hands, lay, table.lay_all)))
    return fit


def _undrawn(hands: Array, draw: Drew, dealer: Dealer) -> Array:
    """Any of their cards may have been the ones drawn."""
    for _ in range(draw.count):
        hands = hands - (dealer(hands, np.arange(hands.shape[1])) == KINDS)
    return hands


def _unlaid(hands: Array, lay: Laid, lay_all: bool) -> Array:
    laid = SPECIES.index(lay.species)
    before: Array = np.maximum(hands - heap(Counter(lay.captured)), 0)
    before[laid] = lay.count + (0 if lay_all else before[laid])
    return before


def _before(view: View, events: Sequence[Event], moment: int, seat: int, dealer: Dealer) -> Tables:
    """As much as the scout looks at, just before that event. Of the hands, only the sizes are right."""
    seats = len(view.hand_sizes)
    table = Tables.empty(1, seats, view.options.lay == "all", dealer)
    table.deck += 1  # so that there is something to draw
    for other, memory in enumerate(recall(view, events[:moment])):
        place = (other - seat) % seats
        table.collections[place], table.known[place] = heap(view.collections[other]), heap(memory.known)
        table.hands[place, 0] = view.hand_sizes[other]
    *_, (_, rows) = rewound(view, events[moment:])
    table.spread(rows)
    for event in events[moment:]:
        if not isinstance(event, Laid | Drew | Flocked):
            continue
        place = (event.seat - seat) % seats
        if isinstance(event, Flocked):
            table.collections[place, SPECIES.index(event.species)] -= event.kept
            table.hands[place, 0] += event.shown
        elif isinstance(event, Drew):
            table.hands[place, 0] -= event.count
        else:
            table.hands[place, 0] += event.count - len(event.captured)
    return table


def _chance_of(lay: Laid, table: Tables, hands: Array) -> Array:
    """By the scout's liking for each lay that the hand allowed."""
    unlike, which = np.unique(hands, axis=1, return_inverse=True)
    tables = table.pick(np.zeros(unlike.shape[1], int))
    tables.hands[0] = unlike
    lays, species = every_lay(tables), SPECIES.index(lay.species)
    liking = trained().scout.run(glimpse(lays.after, lays.may_draw)).log_odds.astype(float)
    odds = np.exp(liking - liking.max())
    same_end = (lays.right == (lay.side == "right")) | (table.rows[lay.row, species] == 0)
    made = (lays.species == species) & (lays.row == lay.row) & same_end
    chances: Array = (np.bincount(lays.game, odds * made) / np.bincount(lays.game, odds))[which.ravel()]
    return chances
