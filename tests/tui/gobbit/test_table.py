import pytest
from textual.events import CursorPosition, Key, MouseDown

from cardtable.net.protocol import intents
from cardtable.net.protocol.messages import Update
from cardtable.rules.gobbit import GOBBIT, Scramble
from cardtable.rules.gobbit.moves import Slap
from cardtable.tui.browser.app import PageApp
from cardtable.tui.browser.driver import SinceAnswer
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.gobbit.narration import narrate
from tests.support.app import QUIET, in_a_browser, solo, visiting
from tests.support.positions import showing

PILES = ("snake:red", "chameleon:red", "mouchtik:red")


async def sit(user, state, *seats, lag=0):
    await user.club.play(state, *seats)
    await terminal_answers(user, lag)


async def terminal_answers(user, lag=0):
    """It says where its cursor is, once for each beat that it was shown."""
    stopwatch = user.app.screen.board._hands.stopwatch
    await user.until(lambda: stopwatch._asked)
    for asked in list(stopwatch._asked):
        answer = CursorPosition(0, 0)
        answer.time = asked.time + lag
        user.app.post_message(answer)
    await user.settle()
    user.link.sent.clear()


def slaps(user):
    return [(slap.hit, slap.say, slap.clap) for slap in user.link.sent if isinstance(slap, intents.SlapPile)]


@pytest.mark.parametrize(
    ("key", "hit"), [("1", 2), ("2", 0), ("&", 2), ("é", 0), ("space", 1), ("G", "cemetery")]
)
async def test_one_key_slaps_the_pile_that_it_is_printed_on(tmp_path, key, hit):
    async with visiting(tmp_path) as user:
        await sit(user, showing(*PILES), "Bob", "Ada", "Cy")
        await user.press(key)
        (slap,) = user.link.sent
        assert (slap.hit, slap.beat) == (hit, user.me.last(Update).race.beat) and slap.reaction_ms > 0
        assert "SLAP!" in user.text


async def test_a_press_of_the_mouse_slaps_and_buttons_name_the_prey(tmp_path):
    async with visiting(tmp_path) as user:
        await sit(user, showing(*PILES, cemetery="snake:blue:name", expert=True))
        assert "Name an animal" in user.text
        await user.click("C  Chameleon")
        await user.click("Bob")
        await user.click("Cy")
        assert slaps(user) == [(1, "chameleon", False), (2, None, False)]


async def test_a_clap_waits_for_an_attack(tmp_path):
    async with visiting(tmp_path, settings=QUIET + '[keys]\nslap_1 = "J"') as user:
        await sit(user, showing(*PILES, cemetery="snake:blue:clap", expert=True))
        await user.press("x", "space", "1", "j")
        assert slaps(user) == [(0, None, False), (1, None, True)]


async def test_the_photo_finish_gives_times_where_piles_went_and_why_an_error_was_one(tmp_path):
    async with visiting(tmp_path) as user:
        await sit(user, showing(*PILES[:2], "", draws={2: "mouchtik:red gorilla:blue"}, turn=2))
        await user.club.flips("Cy")
        await user.club.scramble(("Bob", 2, 380), ("Cy", 2, 415), ("Ada", 2, 500))
        for text in ("380 ms", "415 ms", "too late", "→ Bob", "→ Cemetery", "a snake doesn't eat mouchtiks"):
            assert text in user.text
        await terminal_answers(user)
        await user.press("1")
        assert "frozen" in user.text and slaps(user) == []


async def test_a_card_that_equals_the_one_below_still_looks_new(tmp_path):
    async with visiting(tmp_path) as user:
        await sit(user, showing(*PILES, draws={0: "snake:red"}))
        assert "═Snake═" not in user.text
        await user.club.flips("Ada")
        assert "═Snake═" in user.text


async def test_an_animation_never_hides_a_flipped_card(tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.tui.gobbit.piles.GOBBLE_SECONDS", 1000)
    async with visiting(tmp_path, settings="welcomed = true") as user:
        await sit(user, showing(*PILES, draws={1: "gorilla:blue"}, turn=1))
        await user.club.scramble(("Ada", 1, 400))
        assert "▼▼▼" in user.text and "═Gorilla═" not in user.text
        await user.club.flips("Bob")
        assert "▼▼▼" not in user.text and "═Gorilla═" in user.text


@pytest.mark.parametrize("size", [(80, 23), (44, 36), (120, 40)], ids=str)
async def test_nothing_shows_that_the_call_is_due_until_it_is_made(tmp_path, size):
    def all_but_your_card(user):
        card = user.app.screen.board._ring.area_of(0)
        below_the_codes = user.strips[1:]
        return [strip.divide([card.x, card.right, strip.cell_length])[::2] for strip in below_the_codes]

    others = ("mouchtik:yellow", "mouchtik:blue")
    async with visiting(tmp_path, size) as user:
        await sit(user, showing("snake:red", *others, cemetery="snake:blue"))
        not_due = all_but_your_card(user), user.text.count("Gobb'it!")
        await sit(user, showing("mouchtik:red", *others, cemetery="snake:blue"))
        assert (all_but_your_card(user), user.text.count("Gobb'it!")) == not_due
        assert "Cemetery" in user.text and "GOBB'IT!" not in user.text.replace(" ", "")
        await user.club.scramble(("Bob", "cemetery", 400), ("Cy", "cemetery", 450), ("Ada", "cemetery", 500))
        assert "GOBB'IT!" in user.text.replace(" ", "") and "→ Bob" in user.text


@pytest.mark.parametrize(
    ("slap", "text", "inks"),
    [
        (Slap(0, 1), "Ada's snake eats Bob's chameleon: 1 card", ["good", "bad", None, None]),
        (Slap(2, 2), "Cy's mouchtik escapes with 1 card", [None, None, "good", None]),
        (
            Slap(0, 2),
            "Ada's snake errs on Cy's mouchtik: a snake doesn't eat mouchtiks",
            ["bad", None, None, None],
        ),
    ],
)
def test_the_log_names_the_animals_and_is_green_only_for_whoever_gains(slap, text, inks):
    _, (event,) = GOBBIT.apply(showing(*PILES), Scramble((slap,)))
    for you, ink in zip((0, 1, 2, None), inks, strict=True):
        assert [span[:2] for span in narrate(event, Viewer(["Ada", "Bob", "Cy"], you, str))] == [(text, ink)]


@pytest.mark.parametrize("size", [(80, 23), (44, 36)], ids=str)
async def test_a_head_start_a_bots_speed_and_a_concession_show_at_a_full_table(tmp_path, size):
    async with visiting(tmp_path, size) as user:
        await user.club.open("gobbit", "Ada", intents.AddBot("easy", 16), "Cy", *"DEFGH")
        await user.club.does("Ada", intents.SetHeadStart(0, 150))
        await user.club.deal("Ada", showing("snake:red", *[""] * 7))
        await user.club.concede("Cy")
        for text in ("+150 ms", "900 ms", "conceded"):
            assert text in user.text


async def test_on_a_phone_a_full_table_is_played_by_touch_as_the_finger_lands(tmp_path):
    async with visiting(tmp_path, (44, 36)) as user:
        await sit(user, showing(*PILES, *[""] * 5, cemetery="snake:blue:name", expert=True))
        board = user.app.screen.board
        await user.click_at(12, board._pads.region.y, [MouseDown])  # the chameleon's name
        for place in (*range(1, 8), 0, "cemetery"):
            await user.click_at(*board._ring.area_of(place).offset, [MouseDown])
        await user.click_at(43, board._pads.region.bottom - 1, [MouseDown])
        assert slaps(user)[0] == (1, "chameleon", False)
        assert [hit for hit, *_ in slaps(user)] == [*range(1, 8), 0, "cemetery"]
        assert isinstance(user.link.sent[-1], intents.FlipCard) and user.clipped == []


@pytest.mark.parametrize("seats", [4, 5, 6])
async def test_every_corner_of_a_card_slaps_that_card(tmp_path, seats):
    async with visiting(tmp_path, (80, 24)) as user:
        await sit(user, showing(*[""] * seats))
        for place in range(seats):
            card = user.app.screen.board._ring.area_of(place)
            for corner in (card.offset, card.top_right - (1, 0), card.bottom_right_inclusive):
                await user.click_at(*corner, [MouseDown])
        assert [hit for hit, *_ in slaps(user)] == sorted([*range(seats)] * 3)


@pytest.mark.parametrize(
    ("animation", "lag", "travels"), [("true", 0, True), ("false", 0, False), ("true", 0.3, False)]
)
async def test_a_pile_travels_to_its_winner_and_passes_under_their_card(
    tmp_path, monkeypatch, animation, lag, travels
):
    monkeypatch.setattr("cardtable.tui.widgets.paint.sky.monotonic", lambda: clock)
    clock = 0
    async with visiting(tmp_path, settings=f"welcomed = true\nanimation = {animation}") as user:
        await sit(user, showing("snake:red", "chameleon:red " * 5, "mouchtik:red"), lag=lag)
        await user.club.scramble(("Ada", 1, 400))
        board = user.app.screen.board
        clock = 0.2
        board.sky._advance()
        assert ("×5" in user.text) == travels
        clock = 0.64
        board.sky._advance()
        assert [board._ring.area_of(0).contains_region(area) for area, _ in board.sky.sprites] == [
            True
        ] * travels
        assert "×5" not in user.text


async def test_a_poltergeist_and_a_player_past_the_refund_are_told(tmp_path):
    async with visiting(tmp_path) as user:
        await sit(user, showing(*PILES))
        user.me.visitor.note_round_trip(600)
        user.club["Bob"].visitor.note_round_trip(20)
        await user.club.passes(1)
        assert "past the 470 ms" in user.text and "⇄ 20 ms" in user.text
        await sit(user, showing("", *PILES[1:], empty=[0], turn=1))
        assert "when two cards are identical" in user.text


async def loses_packets(user, name):
    for ms in (100, 100, 100, 400, 400):
        user.club[name].visitor.note_round_trip(ms)
    await user.club.passes(1)


@pytest.mark.parametrize("size", [(44, 36), (80, 23), (120, 40)])
@pytest.mark.parametrize("seats", [3, 8])
async def test_an_extra_allowance_shows_on_the_seat_however_small(tmp_path, size, seats):
    names = ["Ada", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"][:seats]
    async with visiting(tmp_path, size=size) as user:
        await sit(user, showing("snake:red", "chameleon:red " * 5, *[""] * (seats - 2)), *names)
        await loses_packets(user, "Bob")
        assert user.text.count("+300") == 1


async def test_nothing_travels_over_an_unsteady_line(tmp_path):
    async with in_a_browser(tmp_path, PageApp, settings="welcomed = true") as user:
        await sit(user, showing(*PILES))
        await loses_packets(user, "Bob")
        assert user.app.screen.board.sky.open
        await loses_packets(user, "Ada")
        assert not user.app.screen.board.sky.open


async def test_a_page_times_the_slap_that_comes_with_its_count_and_no_other(tmp_path):
    async with in_a_browser(tmp_path, PageApp) as user:
        await sit(user, showing(*PILES))
        count, key = SinceAnswer(987_654), Key("1", "1")
        key.time = count.time
        for event in (count, key):
            user.app.post_message(event)
        await user.press("2")
        assert [slap.reaction_ms == 987_654 for slap in user.link.sent] == [True, False]


async def test_a_late_answer_is_allowed_for_once_the_line_is_unsteady(tmp_path):
    async with in_a_browser(tmp_path, PageApp) as user:
        await sit(user, showing(*PILES))
        await loses_packets(user, "Ada")
        stopwatch = user.app.screen.board._hands.stopwatch
        for second, lag in enumerate((0.1, 0.1, 0.1, 0.4)):
            stopwatch.painted(0, second)
            stopwatch.answered(second + lag)
        key = Key("1", "1")
        key.time = 3.41
        user.app.post_message(key)
        await user.settle()
        assert [slap.reaction_ms for slap in user.link.sent] == [pytest.approx(310)]


async def test_a_solo_game_is_paused_while_a_dialog_covers_it(tmp_path):
    async with solo(tmp_path, intents.Setup("gobbit", 3, {}, 2)) as user:
        await user.sees("Cemetery")
        await user.press("p")
        await user.until(lambda: user.app.session.table.paused)
        await user.press("p")
        await user.until(lambda: not user.app.session.table.paused)
        await user.press("a")
        assert "auto_flip = true" in (tmp_path / "settings.toml").read_text()
