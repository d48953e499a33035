import pytest

from cardtable.net.protocol.intents import Setup
from cardtable.rules.gobbit.cards import DECK, face_of
from cardtable.rules.gobbit.events import Slapped
from cardtable.rules.gobbit.judge import right_slaps
from cardtable.rules.gobbit.moves import CEMETERY
from cardtable.tui.plain.games.gobbit import flip
from cardtable.tui.words import set_language
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.gobbit.names import animal_name
from tests.support.plain import solo, unfit_to_hear, visiting
from tests.support.positions import showing


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_flip_is_two_or_three_words_with_the_animal_first(language):
    set_language(language)
    viewer = Viewer("abcdefgh", 2, str)
    for face in map(face_of, DECK):
        said = [flip(face, seat, viewer).split() for seat in range(8)]
        assert all(len(words) in (2, 3) and words[0] == animal_name(face.animal) for words in said)
        assert [words[-1] for words in said[3:] + said[:2]] == list("1234567")


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr("cardtable.net.race.race.LISTENING_PACE_MS", 20)
    monkeypatch.setattr("cardtable.net.race.referee.START_LULL_MS", 20)
    monkeypatch.setattr("cardtable.net.race.referee.SCRAMBLE_MS", 20)
    monkeypatch.setattr("cardtable.net.race.beats.TOO_SOON_MS", 0)
    monkeypatch.setattr("cardtable.tui.plain.games.gobbit.PlainGobbit.HEAD_START_MS", 10)


async def test_a_solo_race_is_at_a_listening_pace_with_a_head_start_and_waits_for_enter(tmp_path):
    async with solo(tmp_path, Setup("gobbit", 3, {}, 2, "easy")) as ada:
        said = await ada.hears("Press Enter when you are ready")
        table = ada.session.table
        assert table.setup.listening and table.paused and table.seats[table.you].head_start_ms == 1000
        assert "Ada has a head start of 1000 ms." in said and "Main menu" not in said
        assert "Here we go." in await ada.says("")
        assert (await ada.says("scores")).endswith("Paused. Press Enter to go on.\n")
        assert ada.session.table.paused


async def test_a_stray_digit_starts_no_line_and_a_letter_stops_a_solo_race(tmp_path):
    async with solo(tmp_path, Setup("gobbit", 3, {}, 2, "easy"), echo=True) as ada:
        await ada.hears("Press Enter when you are ready")
        await ada.says("")
        ada.types("5")
        await ada.hears("No pile 5.")
        assert not ada.session.table.paused
        ada.types("p")
        await ada.until(lambda: ada.session.table.paused)
        assert (await ada.says("ause")).endswith("Paused. Press Enter to go on.\n")


async def test_a_whole_round_by_single_keys_has_nothing_unfit_to_hear(tmp_path, hurried):
    async with solo(tmp_path, Setup("gobbit", 2, {"target": 1, "expert": True}, 1, "easy"), echo=True) as ada:
        session = ada.session

        def slap_what_is_right(news):
            if news is session.position and not news.outcome:
                for slap in right_slaps(news.view, session.seat)[:1]:
                    gesture = {"gorilla": "r"}.get(slap.say, slap.say[0]) if slap.say else "x" * slap.clap
                    ada.types(gesture + {session.seat: " ", CEMETERY: "0"}.get(slap.hit, "1"))

        await ada.hears("Press Enter")
        session.subscribe(slap_what_is_right)
        ada.types("\r")
        await ada.hears("You win!")
        own = [event for event in session.events if isinstance(event, Slapped) and event.seat == session.seat]
        assert own and all(slap.verdict.right for slap in own)
    assert "You eat pile 1." in ada.output and unfit_to_hear(ada.output) == set()


async def test_an_extra_allowance_is_told_once_and_then_only_on_request(tmp_path):
    async with visiting(tmp_path) as ada:
        await ada.club.play(showing("snake:red", "snake:blue"))
        for late in (400, 450):
            for ms in (100, 100, 100, late, late):
                ada.club["Bob"].visitor.note_round_trip(ms)
            await ada.club.passes(1)
        assert ada.output.count("unsteady") == 1
        assert "Bob has an unsteady line, and is allowed 300 ms more." in ada.output
        assert "allowed 350 ms more." in await ada.says("who")
