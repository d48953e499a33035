import pytest
from textual.events import CursorPosition

from cardtable.net.protocol import intents
from cardtable.net.protocol.messages import Lags, RaceView
from cardtable.rules.gobbit import GOBBIT, Flip, Scramble
from cardtable.rules.gobbit.moves import Slap
from tests.support.app import QUIET, scripted, solo, table_view, update
from tests.support.positions import showing

PILES = ("snake:red", "chameleon:red", "mouchtik:red")


async def sit(user, state, seat=0, **more):
    await user.hears(
        table_view("gobbit", ["Ada", "Bob", "Cy"], you=seat), update("gobbit", state, seat, **more)
    )
    await user.until(lambda: user.app.screen.board._hands.stopwatch.reading(float("inf"), 0))
    user.app.post_message(CursorPosition(0, 0))
    await user.settle()
    user.link.sent.clear()


def slaps(user):
    return [(slap.hit, slap.say, slap.clap) for slap in user.link.sent if isinstance(slap, intents.SlapPile)]


@pytest.mark.parametrize(
    ("key", "hit"), [("1", 2), ("2", 0), ("&", 2), ("é", 0), ("space", 1), ("G", "cemetery")]
)
async def test_one_key_slaps_the_pile_that_it_is_printed_on(tmp_path, key, hit):
    async with scripted(tmp_path) as user:
        await sit(user, showing(*PILES), seat=1, position=9)
        await user.press(key)
        (slap,) = user.link.sent
        assert (slap.hit, slap.beat) == (hit, 9) and slap.reaction_ms > 0
        assert "SLAP!" in user.text


async def test_a_press_of_the_mouse_slaps_and_buttons_name_the_prey(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user, showing(*PILES, cemetery="snake:blue:name", expert=True))
        assert "Rule: name an animal" in user.text
        await user.click("C  Chameleon")
        await user.click("Bob")
        await user.click("Cy")
        assert slaps(user) == [(1, "chameleon", False), (2, None, False)]


async def test_a_clap_waits_for_an_attack(tmp_path):
    async with scripted(tmp_path, settings=QUIET + '[keys]\nslap_1 = "J"') as user:
        await sit(user, showing(*PILES, cemetery="snake:blue:clap", expert=True))
        await user.press("x", "space", "1", "j")
        assert slaps(user) == [(0, None, False), (1, None, True)]


async def test_the_photo_finish_gives_times_where_piles_went_and_why_an_error_was_one(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user, table := showing(*PILES))
        after, events = GOBBIT.apply(
            table, Scramble((Slap(1, 2, ms=380), Slap(2, 2, ms=415), Slap(0, 2, ms=500)))
        )
        await user.hears(update("gobbit", after, events=events, position=2, race=RaceView(2, (0,))))
        for text in ("380 ms", "415 ms", "too late", "→ Bob", "→ Cemetery", "a snake doesn't eat mouchtiks"):
            assert text in user.text
        await user.press("1")
        assert "frozen" in user.text and slaps(user) == []


async def test_a_card_that_equals_the_one_below_still_looks_new(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user, table := showing(*PILES, draws={0: "snake:red"}))
        assert "═Snake═" not in user.text
        after, events = GOBBIT.apply(table, Flip(0))
        await user.hears(update("gobbit", after, events=events, position=2))
        assert "═Snake═" in user.text


async def test_an_animation_never_hides_a_flipped_card(tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.tui.gobbit.piles.GOBBLE_SECONDS", 1000)
    async with scripted(tmp_path, settings="welcomed = true") as user:
        await sit(user, table := showing(*PILES, draws={1: "gorilla:blue"}, turn=1))
        for position, move in enumerate((Scramble((Slap(0, 1),)), Flip(1)), 2):
            table, events = GOBBIT.apply(table, move)
            await user.hears(update("gobbit", table, events=events, position=position))
            assert ("▼▼▼" in user.text, "═Gorilla═" in user.text) == (position == 2, position == 3)


async def test_a_poltergeist_and_a_player_past_the_refund_are_told(tmp_path):
    async with scripted(tmp_path) as user:
        await sit(user, showing(*PILES))
        await user.hears(Lags((600, 20, None), 470))
        assert "past the 470 ms" in user.text and "⇄ 20 ms" in user.text
        await sit(user, showing("", *PILES[1:], empty=[0], turn=1), position=2)
        assert "when two cards are identical" in user.text


async def test_a_solo_game_is_paused_while_a_dialog_covers_it(tmp_path):
    async with solo(tmp_path, intents.Setup("gobbit", 3, {}, 2)) as user:
        await user.sees("Cemetery")
        await user.press("p")
        await user.until(lambda: user.app.session.table.paused)
        await user.press("p")
        await user.until(lambda: not user.app.session.table.paused)
        await user.press("a")
        assert "auto_flip = true" in (tmp_path / "settings.toml").read_text()
