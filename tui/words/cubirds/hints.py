"""A hint's reason, in plain words."""

from cardtable.bots.cubirds.hint import Hint
from cardtable.rules.cubirds import CUBIRDS
from cardtable.tui.words import _, cards
from cardtable.tui.words.cubirds.names import birds, describe
from cardtable.tui.words.game_words import Viewer


def hint_line(hint: Hint, viewer: Viewer) -> str:
    move = describe(CUBIRDS.read_move(hint.move))
    return _("Hint: {move}. {reason}").format(move=move, reason=reason_for(hint, viewer))


def why_better(hint: Hint, viewer: Viewer) -> str:
    """Of a judgement's reason: what sets the better move apart from the one played. It names neither."""
    return reason_for(hint, viewer)


def reason_for(hint: Hint, viewer: Viewer) -> str:
    ends_round = _("You can empty your hand and end the round: {name} would lose {cards}.")
    sentence = {
        "lay_wins": _("You will hold {birds}, and that flock wins the game."),
        "lay_ends_round": ends_round,
        "lay_makes_flock": _("The capture brings you to {birds}: enough to flock, now or later."),
        "lay_makes_big_flock": _("The capture brings you to {birds}: a big flock, worth two."),
        "lay_denies": _("It takes {birds} off the table, and {name} could win with a flock of those."),
        "lay_keeps_flock": _("You part with another bird, and keep your flock of {birds}."),
        "lay_collects": _("The capture brings you to {birds}, and the next flock needs {needed}."),
        "lay_sheds": _("It leaves you only {cards}, so you are nearer to ending the round."),
        "lay_draws": _("It captures nothing, so you may draw two cards."),
        "lay_waits": _("A quiet move: you part with {birds} and wait for a better chance."),
        "draw_builds": _("You hold {birds}, and the next flock needs {needed}: a draw may help."),
        "draw_plays_on": _("Drawing keeps cards in your hand, and the round going."),
        "pass_ends_round": ends_round,
        "pass_stays_small": _("Staying at {cards} keeps you nearer to ending the round."),
        "flock_wins": _("This flock wins the game."),
        "flock_ends_round": ends_round,
        "flock_new_species": _("It adds a new species to your collection: {count} of the {needed} that win."),
        "flock_builds_triple": _("It brings your collection to {birds}; two species of {needed} win."),
        "flock_sheds": _("It leaves you only {cards}, so you are nearer to ending the round."),
        "hold_for_big_flock": _("You hold {birds}; {needed} would make a big flock, worth two."),
        "hold_cards": _("Keep your {birds} for now, to lay or to flock later."),
    }[hint.reason]
    return sentence.format(
        birds=birds(hint.species, hint.count) if hint.species else "",
        cards=cards(hint.count),
        count=hint.count,
        needed=hint.needed,
        name="" if hint.seat is None else viewer.name(hint.seat, 12),
    )
