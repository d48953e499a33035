import re
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from cardtable.bots.cubirds.memory import afresh
from cardtable.bots.cubirds.yardsticks import Tempo
from cardtable.net.client.news import Position
from cardtable.net.protocol.intents import Setup
from cardtable.rules.cubirds import CUBIRDS, Draw, Flock, Lay, Options
from cardtable.rules.cubirds.cards import Species
from cardtable.rules.cubirds.events import Flocked
from cardtable.rules.cubirds.winning import winning_species
from cardtable.tui.plain.games import cubirds_words as words
from cardtable.tui.plain.games.cubirds import PlainCuBirds
from cardtable.tui.plain.games.game import GameContext
from cardtable.tui.prefs.settings import Settings
from cardtable.tui.words.game_words import Viewer
from tests.support.plain import FAST, solo, unfit_to_hear, visiting
from tests.support.positions import birds_table

ROWS = ("owl duck duck robin", "magpie parrot toucan", "duck duck owl", "robin warbler flamingo")
TABLE = birds_table(rows=ROWS, hands=("owl owl owl robin parrot flamingo flamingo", "duck"))


class Seat:
    """What one seat is told of a series of positions, which need not be of one game."""

    def __init__(self, state=TABLE, brief=False):
        self.lines = []
        voice = SimpleNamespace(say=lambda *lines: self.lines.extend(filter(None, lines)))
        client = SimpleNamespace(session=None, voice=voice, settings=Settings(brief=brief))
        viewer = Viewer(["Ada", "Bix", "Cleo"], 0, str)
        context = GameContext("cubirds", lambda: viewer, pytest.fail, lambda: True)
        self.game = PlainCuBirds(client, context)
        self.sees(state)

    def sees(self, state, events=(), number=0):
        self.game.present(Position(number, CUBIRDS.view(state, 0), state.turn, events))


def after(*moves, state=TABLE):
    for move in moves:
        state, _ = CUBIRDS.apply(state, move)
    return CUBIRDS.view(state, 0)


@pytest.mark.parametrize(
    "line",
    [
        "owl 3 left",
        "OWL 3 Left",
        "o 3 l",
        "O3L",
        "ow, left 3",
        "left 3 owls",
        "Lay owl at the left of row 3",
        "lay 1 owl left of row 3",
    ],
)
async def test_a_move_can_be_typed_whole_in_any_case_and_shortened(tmp_path, line):
    async with visiting(tmp_path) as ada:
        await ada.club.play(TABLE)
        assert (await ada.says(line)).startswith("You lay")
        assert ada.me.view == after(Lay(Species.OWL, 2, "left"))


@pytest.mark.parametrize(
    "line", ["rouge-gorge 4 droite", "ROUGE 4 d", "r 4 r", "robin à droite de la rangee 4"]
)
async def test_in_french_either_language_will_do(tmp_path, line):
    async with visiting(tmp_path, settings='language = "fr"') as ada:
        await ada.club.play(TABLE)
        await ada.says(line)
        assert ada.me.view == after(Lay(Species.ROBIN, 3, "right"))


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("olw 3 left", "Did you mean owl 3 left?"),
        ("owl 3", "Which side? Type owl 3 left or owl 3 right."),
        *((line, "Lay a bird first.") for line in ("draw", "flock owl", "no")),
        ("owl 3 lfet", "Did you mean owl 3 left?"),
        ("parot", "Did you mean parrot?"),
        ("owl 5 left", "The rows are 1 to 4."),
        ("owl " + "9" * 300 + " left", "The rows are 1 to 4."),
        ("owl left", "A whole move is a bird, a row and a side"),
        ("duck 1 left", "You hold no duck."),
        ("hnad", "Did you mean hand?"),
        ("rwo 2", "Did you mean row 2?"),
        ("row 0", "The rows are 1 to 4."),
        ("row ²", "The rows are 1 to 4."),
        ("h", "That could be hand, hint or help."),
        ("zzz", "zzz is not a command."),
    ],
)
async def test_a_mistake_gets_a_suggestion_and_costs_nothing(tmp_path, line, answer):
    async with visiting(tmp_path) as ada:
        await ada.club.play(TABLE, hints=True)
        assert answer in await ada.says(line)
        assert ada.me.position == 0


async def test_each_choice_has_its_result_and_the_largest_capture_is_first(tmp_path):
    async with visiting(tmp_path) as ada:
        await ada.club.play(TABLE)
        assert (await ada.choices(""))[1] == "owl, you hold 3, can take 3 cards"
        assert (await ada.choices("owl"))[:3] == [
            "right of row 1, takes 2 ducks and 1 robin",
            "left of row 3, takes 2 ducks",
            "left of row 1, takes nothing",
        ]
        await ada.says("3 l")
        assert ada.me.view == after(Lay(Species.OWL, 2, "left"))


@pytest.mark.parametrize(
    ("phase", "line", "moves"),
    [
        ("draw", "Yes", [Draw(True)]),
        ("draw", "d", [Draw(True)]),
        ("draw", "n", [Draw(False)]),
        ("draw", "no draw", [Draw(False)]),
        ("draw", "owl 1 left", []),
        ("flock", "flock OWL", [Flock(Species.OWL)]),
        ("flock", "flamingo", [Flock(Species.FLAMINGO)]),
        ("flock", "pass", [Flock(None)]),
        ("flock", "flock", []),
        ("flock", "flock robin", []),
    ],
)
async def test_the_rest_of_a_turn_can_be_typed_too(tmp_path, phase, line, moves):
    async with visiting(tmp_path) as ada:
        await ada.club.play(state := replace(TABLE, phase=phase))
        assert await ada.says(line) or moves
        assert ada.me.view == after(*moves, state=state)


@pytest.mark.parametrize("brief", [False, True])
def test_a_whole_game_says_the_same_whatever_the_hidden_cards_and_a_rivals_move_in_a_sentence(brief):
    state, history, number = CUBIRDS.deal(Options("all"), 3, 5), [], 0
    seat, twin = Seat(state, brief), Seat(state, brief)
    while not CUBIRDS.outcome(state):
        mover, told = state.turn, len(seat.lines)
        state, events = CUBIRDS.apply(state, Tempo(number, 1.0).choose(CUBIRDS.view(state, mover), history))
        history, number = [*history, *events], number + 1
        seat.sees(state, events, number)
        twin.sees(replace(afresh(replace(state, turn=0), [], number), turn=state.turn), events, number)
        if mover != 0 and not any("new round" in line for line in seat.lines[told:]):
            said, warnings = seat.lines[told : told + 1], seat.lines[told + 1 :]
            near_win = winning_species(state.collections[mover]) and state.phase != "over"
            flocked = any(isinstance(event, Flocked) for event in events)
            assert ["is one flock from winning. Needs" in line for line in warnings] == [True] * bool(
                near_win and flocked
            )
            assert all(line.count(".") == 1 and len(line.split()) <= 16 for line in said)
        for each in (seat, twin):
            for name, run in each.game.commands().items():
                name == "hint" or run("")
    assert seat.lines == twin.lines and number > 30


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_a_solo_game_to_its_review_has_nothing_unfit_to_hear(tmp_path, monkeypatch, language):
    monkeypatch.setattr("cardtable.net.table.play.turns.PACE_FACTORS", {"fast": 0})
    monkeypatch.setattr("cardtable.net.lobby.coaching.decisions.MAX_REVIEWED", 8)
    setup, settings = Setup("cubirds", 2, {"lay": "all"}, 1, "easy"), f'{FAST}language = "{language}"'
    async with solo(tmp_path, setup, settings=settings) as ada:
        session = ada.session
        for command in ("hand", "rows", "row 2", "scores", "last", "discards", "who", "help", "repeat"):
            assert await ada.says(command)
        for line in ("rules", "1", "hint", "1"):
            await ada.says(line)
        while not session.position.outcome:
            await ada.until(lambda: session.position.turn == session.seat or session.position.outcome)
            if legal := session.position.view.legal_moves():
                number = session.position.number
                ada.types((words.as_typed(legal[0]) if isinstance(legal[0], Lay) else "1") + "\n")
                await ada.until(lambda: session.position.number > number)  # noqa: B023
        await ada.says("review")
        assert re.search(r"^1.*%", await ada.hears(r"\n1\W+(Turn|Tour)"), re.MULTILINE)
        assert re.search("Better|Mieux", await ada.says("1"))
        assert re.search("afresh|redistribuées", await ada.says("2"))
        for line in ("leave", "leave", "profile", "leave", "games", "back", "puzzles", "1", "1"):
            assert await ada.says(line), (line, ada.output[-1500:])
    assert unfit_to_hear(ada.output) == set()
