from itertools import combinations

import pytest

from cardtable.tui.look import Depth, Display, Look, art, load_theme
from cardtable.tui.look.roles import SPECIES, TINTS
from tests.tui.look.terminals import COLOURED, CONSOLE, TRUE, VT100, XTERM16

JUNGLE = ("mouchtik", "chameleon", "snake", "gorilla")
every_terminal = pytest.mark.parametrize("terminal", [*COLOURED, VT100], ids=lambda terminal: terminal.name)
both_drawings = pytest.mark.parametrize("size", ["small", "large"])


def text(picture):
    return "".join(character for line in picture for character, _ in line)


def pixels(terminal, picture):
    """The colours on the glass, two to a cell."""
    shown = []
    for line in picture:
        for character, style in line:
            ink, surface = terminal.shows(style)
            shown += [ink if character in "▀█" else surface, ink if character in "▄█" else surface]
    return shown


@every_terminal
@pytest.mark.parametrize(("size", "columns", "lines"), [("small", 8, 4), ("large", 14, 7), ("huge", 28, 14)])
def test_every_picture_has_its_size_and_is_its_own(terminal, size, columns, lines):
    pictures = [terminal.look().picture(name, size, "card") for name in art.PICTURES]
    for picture in pictures:
        assert [len(line) for line in picture] == [columns] * lines
    assert len(set(pictures)) == 21


@both_drawings
@pytest.mark.parametrize("animals", [SPECIES, JUNGLE])
def test_the_animals_of_a_game_differ_in_silhouette(size, animals):
    outlines = {name: [pixel == art.CLEAR for pixel in "".join(art.pixels(name, size))] for name in animals}
    for one, other in combinations(animals, 2):
        differing = sum(a != b for a, b in zip(outlines[one], outlines[other], strict=True))
        assert differing / len(outlines[one]) > 0.15, (one, other)


@both_drawings
@pytest.mark.parametrize("terminal", [TRUE, XTERM16, CONSOLE], ids=lambda terminal: terminal.name)
@pytest.mark.parametrize("tints", list(combinations(TINTS, 2)))
def test_a_two_colour_mouchtik_is_half_of_each(terminal, size, tints):
    look = terminal.look()
    mixed, first, second = (
        pixels(terminal, look.picture("mouchtik", size, "card", colours))
        for colours in (tints, tints[:1], tints[1:])
    )
    body = [(shown, a, b) for shown, a, b in zip(mixed, first, second, strict=True) if a != b]
    assert len(body) > len(mixed) / 4
    assert sum(shown == a for shown, a, _ in body) == sum(shown == b for shown, _, b in body) == len(body) / 2


@pytest.mark.parametrize("name", JUNGLE)
@both_drawings
def test_a_body_takes_its_cards_colour(name, size):
    look = TRUE.look()
    for tint in TINTS:
        shown = pixels(TRUE, look.picture(name, size, "card", (tint,)))
        assert shown.count(look.theme.colours[tint]) > len(shown) / 6


@pytest.mark.parametrize("terminal", COLOURED, ids=lambda terminal: terminal.name)
@pytest.mark.parametrize("surface", ["card", "lit"])
def test_clear_pixels_take_the_surface(terminal, surface):
    look = terminal.look()
    rows = art.pixels("robin", "large")
    letters = [rows[y + half][x] for y in range(0, 14, 2) for x in range(14) for half in (0, 1)]
    shown = pixels(terminal, look.picture("robin", "large", surface))
    behind = {colour for colour, letter in zip(shown, letters, strict=True) if letter == art.CLEAR}
    assert behind == {terminal.shows(look.style("ink", surface))[1]}


@pytest.mark.parametrize(
    ("theme", "display"),
    [
        ("ascii", TRUE.display),
        ("felt", Display(Depth.TRUE, "ascii")),
        ("felt", Display(Depth.MONO, "unicode")),
    ],
)
def test_line_art_stands_in_for_pixels(theme, display):
    look = Look(load_theme(theme, None), display)
    pictures = [
        look.picture(name, size, "card", ("red",)) for name in art.PICTURES for size in art.PICTURE_SIZES
    ]
    assert all(
        text(picture).isascii() for picture in (*pictures, look.title(60, "table"), look.title(100, "table"))
    )


@both_drawings
def test_line_art_shows_both_colours_by_fill_or_by_shape(size):
    coloured = TRUE.look("ascii")
    fills = set(pixels(TRUE, coloured.picture("mouchtik", size, "card", ("blue", "red"))))
    assert fills == {coloured.theme.colours[role] for role in ("card", "blue", "red")}
    assert {"^", "#"} <= set(text(VT100.look().picture("mouchtik", size, "card", ("blue", "red"))))


@every_terminal
@pytest.mark.parametrize(
    ("width", "lines"), [(200, (7, 8)), (100, (7, 8)), (80, (4,)), (60, (4,)), (20, (1,)), (5, (1,))]
)
def test_the_title_is_the_largest_that_fits(terminal, width, lines):
    title = terminal.look().title(width, "table")
    assert len(title) in lines
    assert len({len(line) for line in title}) == 1
    assert len(title[0]) <= width


@pytest.mark.parametrize("terminal", COLOURED, ids=lambda terminal: terminal.name)
@pytest.mark.parametrize("lines", [2, 3, 4])
def test_each_bird_has_its_own_miniature(terminal, lines):
    faces = {terminal.look().miniature(name, "card", "table", 1, 9, lines) for name in SPECIES}
    assert len(faces) == len(SPECIES)
    assert all([len(line) for line in face] == [9] * lines for face in faces)
