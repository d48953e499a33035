import pytest

from cardtable.rules import GAMES
from cardtable.rules.record import Record, read_record, write_record
from cardtable.tui.launch import replay_app
from tests.support.app import ENV, QUIET, User, profile_in


def finished(name, options):
    game, moves = GAMES[name], []
    state = game.deal(game.read_options(options), 3, 1)
    while legal := game.legal_moves(state):
        moves.append(legal[len(moves) % 2 - 1])
        state, _ = game.apply(state, moves[-1])
    record = Record(
        format=1, game=name, options=options, players=["\x1b[31m[/x]", "", "C" * 99], seed=1, moves=moves
    )
    return read_record(write_record(record).encode())


@pytest.mark.parametrize(("game", "options"), [("cubirds", {"lay": "all"}), ("gobbit", {"target": 1})])
async def test_a_record_steps_forward_and_back(tmp_path, game, options):
    record = finished(game, options)
    async with replay_app(record, profile_in(tmp_path, QUIET), ENV).run_test(size=(80, 23)) as pilot:
        user = User(pilot)
        await user.sees("Move 0 of")
        start = user.text
        await user.press("right", "down")
        assert "Move 11 of" in user.text and "\x1b" not in user.text
        await user.press("end", "right")
        assert f"Move {len(record.moves)} of {len(record.moves)}" in user.text and "win" in user.text
        await user.press("home", "right")
        await user.click("back")
        assert user.text == start
