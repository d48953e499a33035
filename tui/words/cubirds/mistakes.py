"""What a mistake cost, and what to learn from it."""

from cardtable.bots.cubirds.hint import Hint
from cardtable.bots.cubirds.mistakes import Mistake, aim_missed, mistake_in
from cardtable.rules.cubirds.moves import Move
from cardtable.rules.cubirds.view import View
from cardtable.tui.words import _, cards
from cardtable.tui.words.cubirds import plans
from cardtable.tui.words.cubirds.names import birds, plural
from cardtable.tui.words.game_words import Viewer


def why_better(view: View, played: Move, better: Move, reason: Hint | None, viewer: Viewer) -> str:
    """The better move's aim, and then what the one played cost."""
    found = reason.contrast if reason else None
    mistake = mistake_in(view, played, better, found)
    return f"{plans.goal(view, better, aim_missed(view, better, found, mistake))} {_cost(mistake, viewer)}"


def lesson(view: View, played: Move, better: Move, reason: Hint | None) -> str:
    """The same words for every mistake of one kind."""
    rival = _("look at what your rivals collect before you lay")
    return {
        "missed_win": _("look for a winning flock before anything else"),
        "threw_away": _("keep the birds that you are gathering, and lay the others"),
        "took_less": _("choose the capture that brings your next flock nearest"),
        "fed_rival": rival,
        "left_to_rival": rival,
        "kept_cards": _("take only cards that you need, since a small hand ends the round"),
        "no_draw": _("draw when your hand is far from empty, or needs more birds"),
        "flocked_early": _("wait for a big flock when it is within reach"),
        "flocked_late": _("make your best flock while you can, since a round may end"),
        "wrong_row": _("mind the row that you leave to the next player"),
    }[mistake_in(view, played, better, reason.contrast if reason else None).kind]


def _cost(mistake: Mistake, viewer: Viewer) -> str:
    kind, species, count, against, seat = mistake
    sentence = {
        "missed_win": _("Your move passed up that win."),
        "threw_away": _("You laid {kind}, which left you {count} instead of {against}."),
        "took_less": _("Your move left you {birds} instead of {against}."),
        "fed_rival": _("You put {kind} on the table for {name}."),
        "left_to_rival": _("Your move left {birds} on the table for {name}."),
        "kept_cards": _("Your move left you {cards} to get rid of, instead of {against}."),
        "no_draw": _("You passed up two cards, which might have been {kind}.")
        if species
        else _("You passed up two cards, and so had fewer birds to lay."),
        "flocked_early": _("You spent {birds} too soon, to collect {against}."),
        "flocked_late": _("You left a flock of {birds} in your hand, which the round's end would take."),
        "wrong_row": _("Your hand was the same either way, but not the rows that you left."),
    }[kind]
    return sentence.format(
        kind=plural(species) if species else "",
        birds=birds(species, count) if species else "",
        cards=cards(count),
        count=count,
        against=against,
        name="" if seat is None else viewer.name(seat, 12),
    )
