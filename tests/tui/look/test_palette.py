from itertools import combinations
from math import dist

import pytest
from rich.color import Color, ColorSystem
from textual.color import Color as CssColor

from cardtable.tui.look import theme_names
from cardtable.tui.look.colours import BLACK, WHITE, XTERM_256, contrast, linear, oklab, to_hex
from cardtable.tui.look.roles import INKS_ON, ROLES, SPECIES, TINTS
from cardtable.tui.look.variables import css_variables
from tests.tui.look.terminals import COLOURED, TRUE, VT100, XTERM16

every_terminal = pytest.mark.parametrize("terminal", COLOURED, ids=lambda terminal: terminal.name)
every_theme = pytest.mark.parametrize("theme", theme_names(None))

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
COLOUR_BLINDNESS = {
    "protan": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deutan": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritan": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}


def seen_with(blindness, colour):
    light = [
        sum(w * linear(c) for w, c in zip(row, colour, strict=True)) for row in COLOUR_BLINDNESS[blindness]
    ]
    return tuple(min(range(256), key=lambda channel: abs(linear(channel) - value)) for value in light)


def least_difference(colours):
    """In Oklab, where black to white is 1 and about 0.02 can just be seen."""
    return min(dist(oklab(one), oklab(other)) for one, other in combinations(colours, 2))


def surfaces(terminal, theme, roles):
    look = terminal.look(theme)
    return [terminal.shows(look.style("ink", role))[1] for role in roles]


def illegible(terminal, look):
    return [
        (ink, surface)
        for surface, inks in INKS_ON.items()
        for ink in inks
        for bold in (False, True)
        if contrast(*terminal.shows(look.style(ink, surface, bold))) < (3 if ink == "frame" else 4.5)
    ]


def test_contrast_is_wcags():
    assert contrast(BLACK, WHITE) == pytest.approx(21)
    assert contrast(WHITE, (0x76, 0x76, 0x76)) == pytest.approx(4.54, abs=0.005)


@every_theme
@every_terminal
def test_all_text_can_be_read(theme, terminal):
    assert illegible(terminal, terminal.look(theme)) == []


@every_terminal
def test_a_players_colours_get_legible_stand_ins(terminal, tmp_path):
    (tmp_path / "dusk.toml").write_text('[colours]\ntable = "#203060"\nselect = "#c09050"\nowl = "#666"')
    assert illegible(terminal, terminal.look("dusk", tmp_path)) == []


def test_a_pastel_keeps_its_hue_at_16_colours(tmp_path):
    (tmp_path / "mine.toml").write_text('[colours]\naccent = "#80e0e8"')
    assert "cyan" in XTERM16.look("mine", tmp_path).style("accent", "table").color.name


@every_theme
@every_terminal
def test_the_eight_species_differ(theme, terminal):
    look = terminal.look(theme)
    cards = [terminal.shows(look.style(f"on_{species}", species)) for species in SPECIES]
    # A card with a black face, as the console needs, shows its colour in its ink.
    assert least_difference([ink if face == (0, 0, 0) else face for ink, face in cards]) > 0.09


@every_theme
@every_terminal
def test_a_highlight_shows(theme, terminal):
    assert least_difference(surfaces(terminal, theme, ("card", "lit"))) > 0.08


@pytest.mark.parametrize("blindness", COLOUR_BLINDNESS)
@pytest.mark.parametrize("terminal", COLOURED[:-1], ids=lambda terminal: terminal.name)
def test_colour_blind_players_can_tell_gobbits_colours_apart(blindness, terminal):
    colours = [seen_with(blindness, colour) for colour in surfaces(terminal, "contrast", TINTS)]
    assert least_difference(colours) > 0.2


def test_the_simulation_confuses_red_with_green():
    assert least_difference([seen_with("deutan", colour) for colour in ((200, 60, 40), (90, 140, 40))]) < 0.05


def test_rich_picks_the_256_colour_that_was_meant():
    for shown, sent in XTERM_256.items():
        assert Color.parse(to_hex(sent)).downgrade(ColorSystem.EIGHT_BIT).get_truecolor() == shown


@every_terminal
def test_css_has_the_same_colours_as_the_styles(terminal):
    look = terminal.look()
    for role in ROLES:
        css = CssColor.parse(css_variables(look)["ct-" + role.replace("_", "-")])
        assert css.rich_color.get_ansi_codes() == look.style(role, "table").color.get_ansi_codes()


def test_bold_is_kept_unless_it_would_change_the_ink():
    assert TRUE.look().style("ink", "card", bold=True).bold
    assert XTERM16.look().style("text", "table", bold=True).bold
    assert not XTERM16.look().style("ink", "card", bold=True).bold


def test_without_colour_a_highlight_is_reverse_video():
    look = VT100.look()
    styles = {surface: look.style(inks[0], surface) for surface, inks in INKS_ON.items()}
    assert {surface for surface, style in styles.items() if style.reverse} == {"lit", "select"}
    assert not any(style.color or style.bgcolor for style in styles.values())
    assert {look.css_colour(role) for role in ROLES} == {"ansi_default"}
    assert "reverse" in css_variables(look)["block-cursor-text-style"]
