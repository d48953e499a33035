import subprocess
import sys

import pytest
from msgspec.structs import replace

from cardtable.bots.cubirds import ROSTER
from cardtable.bots.cubirds.lays import preview, previews
from cardtable.bots.cubirds.levels import STALLED
from cardtable.bots.kinds import LEVELS
from cardtable.rules.cubirds import Draw, Flock, Lay, Options, apply, deal, legal_moves, view_of
from cardtable.rules.cubirds.cards import Species, counted, flock_worth
from cardtable.rules.cubirds.events import Drew, Laid
from tests.bots.cubirds.positions import TABLES, cards, choice, decisions, position, winners


@pytest.mark.parametrize(("seats", "lay"), TABLES)
@pytest.mark.parametrize("name", ROSTER.named)
def test_a_table_of_one_kind_of_bot_plays_legally_to_the_end(name, seats, lay):
    assert winners([name] * seats, lay, seed=seats)


@pytest.mark.parametrize(("stronger", "weaker"), [("normal", "easy"), ("hard", "tempo")])
def test_the_stronger_bot_wins_most_games_even_from_the_second_seat(stronger, weaker):
    games = [winners([weaker, stronger], lay, seed) for lay in ("one", "all") for seed in range(10)]
    assert games.count((1,)) >= 14


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("row", ["DOW", "ODOD"], ids=["usual", "prepared"])
def test_every_level_sees_a_win(level, row):
    state = position("OODP W", rows=f"PRRRRR {row} MWT MWT", collections="FTDPMW R")
    assert preview(view_of(state, 0), choice(level, state)).hand[Species.OWL] == 3


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_winning_flock_before_a_bigger_one(level):
    state = position("FFFOOO W", collections="FTDPMW R", phase="flock")
    assert choice(level, state) == Flock(Species.OWL)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_sound_player_ends_the_round_on_a_full_hand(level):
    assert choice(level, position(" RRRRRWWWWWMMMM", phase="draw")) == Draw(False)


@pytest.mark.parametrize("lay", ["one", "all"])
def test_easy_captures_when_it_can_and_breaks_up_no_flock(lay):
    lays = 0
    for seed in range(10):
        for state, _, move, after in decisions(["easy", "easy"], lay, seed):
            view = view_of(state, state.turn)
            spare = [species for species, held in view.hand.items() if not flock_worth(species, held)]
            if isinstance(move, Lay) and spare and not _wins_by_flocking(after):
                lays += 1
                assert move.species in spare
                could = any(lay.taken for lay in previews(view) if lay.move.species in spare)
                assert bool(preview(view, move).taken) == could
    assert lays > 200


def _wins_by_flocking(state):
    return state.phase == "flock" and any(apply(state, move)[0].winners for move in legal_moves(state))


def test_hard_takes_away_the_bird_that_it_saw_a_rival_collecting():
    state = position("DDPPM OOMRRW", rows="DOM PTM RWF RWF", collections="FD FDPMWR")
    for species, row in (Species.OWL, 0), (Species.TOUCAN, 1):
        history = [Laid(1, Species.FLAMINGO, 1, 2, "right", (species, species, Species.MAGPIE))]
        move = choice("hard", state, history)
        assert (move.row, species in preview(view_of(state, 0), move).taken) == (row, True)


def test_hard_repeats_itself_for_a_seed():
    state = deal(Options(), 3, 1)
    assert [choice("hard", state, seed=seed) for seed in (1, -2)] == [
        choice("hard", state, seed=seed) for seed in (1, -2)
    ]


def test_hard_believes_the_view_over_a_history_that_cannot_be_true():
    state = position("DPF W")
    history = [Laid(seat, Species.OWL, 1, 0, "left", cards("FFFFFFF")) for seat in (0, 1)]
    assert choice("hard", state, history) in legal_moves(state)


@pytest.mark.parametrize("level", LEVELS)
def test_an_odd_prepared_position_gets_a_legal_move(level):
    state = position("DPF ", rows="D DD DPDPD RWRW")
    state = replace(state, rows=((), *state.rows[1:]), deck=(), discard=counted(state.deck + state.rows[0]))
    assert choice(level, state) in legal_moves(state)


def test_hard_draws_in_a_game_that_has_stalled():
    state = position(" RRRRRWWWWWMMMM", phase="draw")
    assert choice("hard", state, [Drew(1, 0)] * STALLED) == Draw(True)


def test_numpy_waits_until_hard_thinks():
    code = "import sys, cardtable.bots.cubirds.hint, cardtable.net.bot_pool; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
