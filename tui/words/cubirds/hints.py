"""A hint in plain words: the plan first, and last what else sets the move apart from the next best."""

from msgspec import to_builtins

from cardtable.bots.cubirds.aims import Aim, aim_of, likeness
from cardtable.bots.cubirds.hint import Contrast, Hint
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.moves import Draw, Lay, Move
from cardtable.rules.cubirds.view import View
from cardtable.tui.words import _
from cardtable.tui.words.cubirds import plans
from cardtable.tui.words.cubirds.names import birds, describe, plural
from cardtable.tui.words.game_words import Viewer


def fits(hint: Hint, view: View) -> bool:
    """Whether its moves can be played there, which nothing from another machine can be trusted to do."""
    legal = to_builtins(view.legal_moves())
    return hint.move in legal and hint.contrast.other in (None, *legal)


def reason_for(hint: Hint, view: View, viewer: Viewer) -> list[str]:
    """The plan, and then any comparison, which can be left out for want of room."""
    move, found = CUBIRDS.read_move(hint.move), hint.contrast
    aim = aim_of(view, move, found)
    plan = _plan(view, move, aim, viewer)
    if not found.other:
        return [plan]
    other = CUBIRDS.read_move(found.other)
    if found.point == "even" or found.close:
        shared = plans.in_common(likeness(view, move, other, aim))
        return [plan, _("About as good as {other}: {why}.").format(other=_doing(other), why=shared)]
    if why := _beyond_the_plan(found, aim, viewer):
        return [plan, _("Better than {other}: {why}.").format(other=_doing(other), why=why)]
    return [plan]


def plan_of(view: View, move: Move, viewer: Viewer) -> str:
    """For a good move that comes with no hint."""
    return _plan(view, move, aim_of(view, move), viewer)


def _plan(view: View, move: Move, aim: Aim | None, viewer: Viewer) -> str:
    said = plans.goal(view, move, aim), plans.step(view, move, aim), plans.warning(view, viewer)
    return " ".join(filter(None, said))


def _doing(move: Move) -> str:
    if isinstance(move, Lay):
        return describe(move)
    if isinstance(move, Draw):
        return _("drawing") if move.wanted else _("not drawing")
    return _("flocking {birds}").format(birds=plural(move.species)) if move.species else _("waiting")


def _beyond_the_plan(found: Contrast, aim: Aim | None, viewer: Viewer) -> str:
    """Nothing, if the search found only what the plan says already."""
    bird = found.species
    if not (outcome := _outcome(found, aim)):
        return ""
    outcome = outcome.format(
        kind=plural(bird) if bird else "",
        odds=_("{count}%, against {against}%").format(count=found.count, against=found.against),
        name="" if found.seat is None else viewer.name(found.seat, 12),
    )
    if not bird or not (found.taken or found.kept):
        return outcome
    cause = _("it takes {birds}, so {outcome}") if found.taken else _("it keeps {birds}, so {outcome}")
    return cause.format(birds=birds(bird, found.taken or found.kept), outcome=outcome)


def _outcome(found: Contrast, aim: Aim | None) -> str:
    if not found.species and found.point == "captures_soon":
        return _("your chance of a capture next turn is {odds}")
    if not found.species and found.point == "rival_flocks":
        return _("the risk that {name} flocks next is {odds}")
    if aim and found.point == "goes_out_soon":
        return _("your chance to end the round by next turn is {odds}")
    return {
        "flocks_twice": _("your chance to flock two species by next turn is {odds}"),
        "captures_soon": _("your chance to capture {kind} next turn is {odds}"),
        "rival_wins": _("the risk that {name} wins before you play again is {odds}"),
        "rival_flocks": _("the risk that {name} flocks {kind} next is {odds}"),
        "rival_captures": _("the risk that {name} captures {kind} next is {odds}"),
        "rival_goes_out": _("the risk of losing your hand to the round's end is {odds}"),
    }.get(found.point, "")
