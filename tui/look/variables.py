"""A look as stylesheet variables: one for each role, and Textual's own, which govern its stock widgets."""

from functools import lru_cache

from textual.design import ColorSystem

from cardtable.tui.look.look import Look
from cardtable.tui.look.roles import ROLES

# The role that each of Textual's variables takes. Their shades and hovers are the same colour, since a blend
# would be no colour of the theme's, and on a poor terminal might be unreadable.
_STOCK = {
    "table": "background ansi-background",
    "panel": "surface panel scrollbar-background scrollbar-corner-color footer-background"
    " footer-item-background footer-description-background block-cursor-blurred-background"
    " block-hover-background",
    "text": "foreground text ansi-foreground button-foreground footer-foreground"
    " footer-description-foreground block-cursor-blurred-foreground",
    "dim": "text-muted text-disabled foreground-muted",
    "accent": "accent warning text-accent text-primary text-warning border scrollbar-active link-color",
    "good": "success text-success",
    "bad": "error text-error",
    "frame": "secondary border-blurred scrollbar",
    "select": "primary block-cursor-background footer-key-background input-selection-background",
    "on_select": "block-cursor-foreground button-color-foreground footer-key-foreground"
    " input-selection-foreground",
}
_VARIANTS = ("hover", "active", *(f"{way}-{step}" for way in ("lighten", "darken") for step in (1, 2, 3)))


@lru_cache(8)
def css_variables(look: Look) -> dict[str, str]:
    variables = ColorSystem("ansi_default", ansi=True).generate()
    for role, names in _STOCK.items():
        for name in names.split():
            variants = (f"{name}-{variant}" for variant in _VARIANTS if f"{name}-{variant}" in variables)
            variables |= dict.fromkeys((name, *variants), look.css_colour(role))
    variables |= {f"ct-{role.replace('_', '-')}": look.css_colour(role) for role in ROLES}
    chosen = look.style("on_select", "select", bold=True)
    emphasis = "bold reverse" if chosen.reverse else "bold" if chosen.bold else "none"
    return variables | {
        "block-cursor-text-style": emphasis,
        "button-focus-text-style": emphasis,
        "ct-field-style": "underline" if look.mono else "none",
        "ct-heading-style": "bold" if look.style("accent", "panel", bold=True).bold else "none",
        "ct-veil": "transparent",  # a dialog dims what shows through, in a way that suits the terminal
    }
