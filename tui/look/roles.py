"""The names that screens paint with, and which ink is written on which surface."""

SPECIES = ("flamingo", "owl", "toucan", "duck", "parrot", "magpie", "warbler", "robin")
TINTS = ("yellow", "blue", "red")

_TABLE_INKS = ("text", "dim", "accent", "good", "bad", "frame")
_CARD_INKS = ("ink", "faint")

INKS_ON: dict[str, tuple[str, ...]] = {
    "table": _TABLE_INKS,
    "panel": _TABLE_INKS,
    "card": _CARD_INKS,
    "lit": _CARD_INKS,
    **{surface: (f"on_{surface}",) for surface in ("select", "alert", "back", "stone", *SPECIES, *TINTS)},
}
SURFACES_UNDER = {
    ink: tuple(surface for surface, carried in INKS_ON.items() if ink in carried)
    for inks in INKS_ON.values()
    for ink in inks
}
ROLES = (*INKS_ON, *SURFACES_UNDER)

REVERSED_IN_MONO = ("lit", "select")


def least_contrast(ink: str) -> float:
    """WCAG's level AA, which asks less of lines than of text."""
    return 3.0 if ink == "frame" else 4.5
