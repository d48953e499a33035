"""The table at every size: whole names, a score, and advice on the cards themselves."""

import random
import re

import pytest
from textual.geometry import Size

from cardtable.rules.cubirds import CUBIRDS, Lay, Options
from cardtable.rules.cubirds.cards import Species
from cardtable.rules.cubirds.moves import Draw
from cardtable.tui.cubirds.layout import lay_out
from cardtable.tui.words.spans import Span
from tests.support.app import QUIET, visiting
from tests.support.positions import birds_table

FIVE = ["Ada", "Bob", "Cleo", "Dan", "Eve"]
FRENCH = {"Flamant", "Hibou", "Toucan", "Canard", "Perroquet", "Pie", "Rousserolle", "Rouge-gorge"}
EVERY_SPECIES = " ".join(Species)


def text_of(user, part):
    region, lines = user.app.screen.query(part).first().region, user.strips
    return "\n".join(lines[y].crop(region.x, region.right).text for y in region.line_range)


def rows(user):
    return [row.canvas for row in user.app.screen.query("BirdRow")]


def written(canvas):
    return "\n".join("".join(canvas.cells(y, 0, canvas.width)[0]) for y in range(canvas.height))


@pytest.mark.parametrize("players", [2, 5])
def test_the_parts_never_overlap_or_leave_the_window(players):
    wide = ((width, height) for width in range(80, 260, 7) for height in range(15, 90))
    narrow = ((width, height) for width in range(44, 80, 7) for height in range(24, 90))
    for width, height in (*wide, *narrow):
        places = lay_out(width, height, players, fill=False)
        parts = (*places.rows, places.collections, places.hand)
        assert all(Size(width, height - places.spare).region.contains_region(part) for part in parts)
        assert sum(part.area for part in parts) == width * (height - places.spare), (width, height)


def test_a_larger_window_gets_larger_cards():
    cards = [lay_out(*board, 5, fill=True).row_card for board in ((80, 20), (93, 37), (154, 57))]
    assert cards == [(9, 4), (11, 6), (18, 10)]


@pytest.mark.parametrize("size", [(44, 36), (80, 24), (120, 40)], ids=str)
async def test_through_a_french_game_a_name_is_whole_or_absent(tmp_path, size):
    state, chance, seen = CUBIRDS.deal(Options(), 5, 3), random.Random(3), set()
    async with visiting(tmp_path, size, QUIET + 'language = "fr"') as user:
        await user.club.play(state, *FIVE)
        for number in range(100):
            mover = FIVE[user.me.view.turn]
            await user.club.does_unseen(mover, chance.choice(user.club[mover].view.legal_moves()))
            if number % 8 == 0:
                await user.settle()
                cards = [*map(written, rows(user)), text_of(user, "Hand")]
                seen |= set(re.findall(r"[^\W\d][\w.-]*", " ".join(cards)))
                assert user.clipped == []
    assert seen - {*FIVE, "envolée", "à", "grande"} == FRENCH


@pytest.mark.parametrize("size", [(44, 36), (80, 24)], ids=str)
async def test_a_hand_of_every_species_names_them_all(tmp_path, size):
    async with visiting(tmp_path, size, QUIET + 'language = "fr"') as user:
        state = birds_table(hands=(EVERY_SPECIES, *["duck"] * 4))
        await user.club.play(state, *FIVE)
        assert set(re.findall(r"[A-Z][\w-]+", text_of(user, "Hand"))) == FRENCH


async def test_the_chosen_card_keeps_its_colour_and_is_pointed_at(tmp_path):
    async with visiting(tmp_path, (80, 24)) as user:
        await user.club.play(birds_table())
        assert "Owl" in user.on_surface("owl")
        assert re.search("▐flock: 3 ▌.*▶[^◀]*×1◀", text_of(user, "Hand"), re.DOTALL)


@pytest.mark.parametrize("size", [(44, 36), (80, 24), (120, 40), (200, 60)], ids=str)
async def test_the_score_says_who_is_about_to_win_by_which_road_and_with_what(tmp_path, size):
    six = "flamingo owl toucan duck parrot magpie"
    async with visiting(tmp_path, size) as user:
        state = birds_table(
            hands=["parrot"] * 5, collections=("owl", "duck duck duck toucan toucan", "", six)
        )
        await user.club.play(state, *FIVE)
        score = " ".join(text_of(user, "Collections").split())
        assert re.search(r"Bob!.*(1 toucan more for a 2nd triple|2nd triple: needs 1 toucan).* Cleo", score)
        assert re.search(r"Dan!.*7th species: Warbler or Robin.* Eve", score)
        assert re.findall(r"\w+!", score) == ["Bob!", "Dan!"] and score.count("○") == 3
        await user.click("Cleo")
        assert "Bob: 2 toucans and 3 ducks." in user.text


@pytest.mark.parametrize(("language", "warning"), [("en", "about to win"), ("fr", "près du but")])
async def test_a_long_name_and_a_large_hand_leave_room_for_the_warning(tmp_path, language, warning):
    async with visiting(tmp_path, (80, 24), QUIET + f'language = "{language}"') as user:
        hands, collections = ["owl", "robin " * 12, *["duck"] * 3], ("", "owl owl owl duck")
        await user.club.play(
            birds_table(hands=hands, collections=collections), "Ada", "Maximiliane", *FIVE[2:]
        )
        assert re.search(rf"Max\w*…! {warning} +12 ", user.text) and user.clipped == []


@pytest.mark.parametrize(("x", "line", "cards"), [(1, 0, 9), (42, 1, 7)], ids=["draw", "no draw"])
async def test_five_play_on_a_phone_by_touch_alone(tmp_path, x, line, cards):
    async with visiting(tmp_path, (44, 36)) as user:
        state = birds_table(rows=["duck owl toucan"] * 4, hands=(EVERY_SPECIES, *["duck"] * 4))
        await user.club.play(state, *FIVE)
        hand, last_row = user.app.screen.query_one("Hand"), user.app.screen.query("BirdRow").last().region
        assert all(hand.place_of(bird).width >= 9 and hand.place_of(bird).height >= 3 for bird in Species)
        await user.click_at(*hand.place_of(Species.ROBIN).bottom_right_inclusive)
        await user.click_at(43, last_row.y)
        await user.click_at(30, last_row.bottom - 1)
        assert user.me.view.rows[3][-1] == Species.ROBIN
        prompt = user.app.screen.query_one("Prompt").region
        await user.click_at(x, prompt.y + line)
        assert user.me.position == 2 and user.me.view.hand_sizes[0] == cards


@pytest.mark.parametrize("size", [(44, 36), (80, 24)], ids=str)
async def test_two_moves_are_marked_apart_until_the_next_position(tmp_path, size):
    async with visiting(tmp_path, size) as user:
        state = birds_table("duck duck toucan owl", hands=("flamingo owl", "parrot"))
        await user.club.play(state)
        better, played = Lay(Species.OWL, 0, "left"), Lay(Species.FLAMINGO, 2, "right")
        user.app.screen.board.mark(better, played, [Span("It takes more.")])
        await user.settle()
        assert [re.findall("[✓✗]", written(row)) for row in rows(user)] == [["✓"], [], ["✗"], []]
        assert "+3" in user.on_surface("owl")
        assert re.findall("[✓✗]", text_of(user, "Hand")) == ["✗", "✓"]
        assert "✓ Owl at the left of row 1" in user.text and "It takes more." in user.text
        await user.club.does("Ada", played)
        assert not re.search("[✓✗]", user.text)


async def test_a_choice_with_no_place_on_the_table_is_named_in_the_note(tmp_path):
    async with visiting(tmp_path, (44, 36)) as user:
        await user.club.play(birds_table(phase="draw"))
        user.app.screen.board.mark(Draw(True), Draw(False), [Span("long " * 80)])
        await user.settle()
        assert "✓ Draw two" in user.text and "✗ No draw" in user.text and user.clipped == []
