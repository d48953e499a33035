"""The coach's plan in words: what to gather, what a move does for it, and who else is about to win."""

from cardtable.bots.cubirds.aims import (
    Aim,
    Likeness,
    can_end_round,
    flock_in_hand,
    hand_after,
    nearest_win,
    threats,
    unseen,
)
from cardtable.bots.cubirds.lays import preview, winning_flock
from cardtable.rules.cubirds.cards import Species, flock_worth, plus, size, spread
from cardtable.rules.cubirds.moves import Draw, Flock, Lay, Move
from cardtable.rules.cubirds.play import number_laid
from cardtable.rules.cubirds.view import View
from cardtable.tui.words import _, cards, either, listed
from cardtable.tui.words.cubirds.names import assorted, birds, plural
from cardtable.tui.words.game_words import Viewer

MOST_NAMED = 3  # species in one list


def goal(view: View, move: Move, aim: Aim | None) -> str:
    if aim is None:
        if move == Draw(True):
            return _("Stay in this round, and gather new birds.")
        return _("Empty your hand: the round ends, and the others lose their cards.")
    held = view.hand.get(aim.species, 0)
    if held >= aim.cards:
        return _("You have {birds}: {why}.").format(birds=birds(aim.species, held), why=_purpose(aim))
    sentence = _("Wait for {birds}: {why}.") if move == Flock(None) else _("Gather {birds}: {why}.")
    return sentence.format(birds=birds(aim.species, aim.cards), why=_purpose(aim))


def step(view: View, move: Move, aim: Aim | None) -> str:
    """What the move does for the aim."""
    if aim is None:
        return _emptying(view, move)
    if isinstance(move, Lay):
        said = _laying(view, move, aim)
    elif isinstance(move, Draw):
        said = _drawing(view, move, aim)
    else:
        said = _flocking(view, move, aim)
    if can_end_round(view, move) and not winning_flock(view, move):
        said.append(_("That can empty your hand, and end the round."))
    return " ".join(said)


def warning(view: View, viewer: Viewer) -> str:
    def named(kinds: list[Species]) -> str:
        return either([*map(plural, kinds)]) if len(kinds) <= MOST_NAMED else _("several birds")

    rivals = [f"{viewer.name(seat, 12)} ({named(kinds)})" for seat, kinds in threats(view).items()]
    return _("One flock from winning: {names}.").format(names=listed(rivals)) if rivals else ""


def in_common(shared: Likeness) -> str:
    kind, species, count = shared
    if species is None:
        few = _("neither leaves you over {cards}").format(cards=cards(count))
        return _("both add to your collection") if kind == "collect" else few
    if kind == "hold":
        return _("either way you hold at least {birds}").format(birds=birds(species, count))
    sentence = _("both lay {kind}") if kind == "lay" else _("both are for a flock of {kind}")
    return sentence.format(kind=plural(species))


def _purpose(aim: Aim) -> str:
    sentence = {
        "win": _("{flock} wins the game"),
        "species": _("{flock} adds a species that you lack"),
        "triple": _("{flock} counts toward a triple"),
        "size": _("{flock} enlarges your collection"),
    }[aim.purpose]
    return sentence.format(flock=_("a big flock") if aim.birds > 1 else _("a flock"))


def _holding(view: View, aim: Aim) -> str:
    held = view.hand.get(aim.species, 0)
    if held >= aim.cards:
        return ""
    return _("You hold {n}.").format(n=held) if held else _("You hold none yet.")


def _laying(view: View, lay: Lay, aim: Aim) -> list[str]:
    after, bird = preview(view, lay), aim.species
    before, held = view.hand.get(bird, 0), after.hand.get(bird, 0)
    if held > before:
        sentence = (
            _("This takes {birds}, so you can flock now.")
            if held >= aim.cards
            else _("This takes {birds}, so you hold {n}.")
        )
        return [sentence.format(birds=birds(bird, held - before), n=held)]
    if held < before:
        own = _("You lay {laid}, and keep {n}.").format(laid=birds(bird, before - held), n=held)
    elif held >= aim.cards:
        return [_("This keeps them together, to flock this turn.")]
    else:
        own = _("You keep your {birds}.").format(birds=birds(bird, held)) if held else _holding(view, aim)
    if after.taken:
        taken = assorted(after.taken) if len(set(after.taken)) < MOST_NAMED else cards(len(after.taken))
        return [own, _("This takes {birds}.").format(birds=taken)]
    can_draw = view.deck_size + size(view.discard)
    return [own, _("This takes nothing, so you may draw.") if can_draw else _("This takes nothing.")]


def _drawing(view: View, draw: Draw, aim: Aim) -> list[str]:
    if not draw.wanted:
        advice = _("Not drawing keeps your hand small, at {cards}.").format(cards=cards(size(view.hand)))
    elif unseen(view, aim.species):
        advice = _("A draw may bring {kind}.").format(kind=plural(aim.species))
    else:
        advice = _("A draw gives you more birds to lay.")
    return [*filter(None, [_holding(view, aim)]), advice]


def _flocking(view: View, flock: Flock, aim: Aim) -> list[str]:
    held = view.hand.get(aim.species, 0)
    if flock.species == aim.species:
        collection = plus(view.collections[view.turn], [aim.species] * aim.birds)
        if aim.purpose == "win" or not (win := nearest_win(view, collection, hand_after(view, flock))):
            return [_("Flock them now.")]
        then = _("Then a flock of {birds} wins the game.").format(birds=birds(win.species, win.cards))
        return [_("Flock them now."), then]
    if flock.species:
        meanwhile = _("Meanwhile, flock your {birds}: {why}.").format(
            birds=birds(flock.species, view.hand[flock.species]),
            why=_purpose(flock_in_hand(view, flock.species)),
        )
        return [*filter(None, [_holding(view, aim)]), meanwhile]
    if held < aim.cards and flock_worth(aim.species, held):
        return [_("You hold {n}, and flocking them now collects only one.").format(n=held)]
    return [*filter(None, [_holding(view, aim)]), _("Keep your cards for next turn.")]


def _emptying(view: View, move: Move) -> str:
    left = spread(hand_after(view, move))
    rest = assorted(left) if len(set(left)) <= MOST_NAMED else cards(len(left))
    if not isinstance(move, Lay):
        if move == Draw(True):
            return _("Draw, or the round ends now.")
        return _("Do not draw: get rid of {birds}.").format(birds=rest) if left else _("Do not draw.")
    laid = birds(move.species, number_laid(view.options, view.hand, move.species))
    sentence = (
        _("This gets rid of {laid}, and leaves {birds}.") if left else _("Lay {laid}: all that you hold.")
    )
    return sentence.format(laid=laid, birds=rest) if left else sentence.format(laid=laid)
