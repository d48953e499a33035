"""What one visitor can make the host do for, or to, the others."""

import asyncio

import msgspec
import pytest

from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.frames import frame
from cardtable.net.store.move_log import Entry
from cardtable.rules.cubirds import CUBIRDS, Options
from cardtable.rules.record import last_state, read_record
from tests.support.club import Club

THEM = "10.6.6.6"


def count(person, kind):
    return sum(isinstance(message, kind) for message in person.heard)


async def test_spectators_who_rename_come_and_go_cost_the_players_a_few_views(club, ada, monkeypatch):
    code = await club.table_for(ada, game="gobbit", bots=1)
    crowd = [await club.visit(f"S{n}", identity=None, code=code, address=f"10.1.0.{n}") for n in range(20)]
    assert ada.visitor.racing and not crowd[0].visitor.racing
    monkeypatch.setattr(club.store.tables, "save", None)
    before = count(ada, messages.TableView)
    for letter in "abcdefgh":
        for n, watcher in enumerate(crowd):
            for intent in (intents.Rename(f"{letter} {n}"), intents.LeaveTable(), intents.EnterCode(code)):
                watcher.visitor.receive(intent)
        await club.settle()
        await club.wait(0.25)
    await club.wait(0.5)
    assert count(ada, messages.TableView) - before <= 6
    assert sorted(ada.table.watchers) == sorted(f"h {n}" for n in range(20))


async def test_a_burst_is_spread_out_in_order_and_others_go_first(club, ada, bob):
    await club.table_for(ada, bots=1)
    crowd = [await club.visit(identity=None, address=THEM) for _ in range(20)]
    for guest in crowd:
        for n in range(30):
            guest.visitor.receive(intents.QuickPlay("chess") if n % 2 else intents.Play(0, {}))

    def answered():
        return sum(count(guest, messages.Refused) for guest in crowd)

    ada.visitor.receive(intents.Play(9, {}))
    bob.visitor.receive(intents.TakeSeat())
    assert ada.last(messages.Refused).reason == "stale"
    await asyncio.sleep(0)
    assert bob.last(messages.Refused).reason == "not_at_a_table" and answered() < 50
    ada.visitor.receive(intents.LeaveTable())
    ada.visitor.gone()
    await club.settle()
    assert not club.lobby.tables.by_code
    reasons = [message.reason for message in crowd[-1].heard if isinstance(message, messages.Refused)]
    assert reasons == ["not_at_a_table", "bad_setup"] * 15


async def test_spectators_chat_is_limited_together_and_never_silences_a_player(club, ada):
    code = await club.table_for(ada, bots=1)
    for n in range(10):
        watcher = await club.visit(f"S{n}", code=code)
        for _ in range(5):
            await watcher.asks(intents.Say("x"))
    assert (count(ada, messages.Said), await ada.asks(intents.Say("x"))) == (15, None)


@pytest.mark.parametrize(
    ("intent", "allowed"),
    [
        (lambda n: intents.Rename(f"Eve {n}"), 12),
        (lambda _: intents.AskHistory(), 30),
        (lambda _: intents.AskRecord("x"), 30),
        (lambda _: intents.AskReview("x"), 30),
        (lambda _: intents.ResumeGame("x"), 120),
    ],
)
async def test_a_loop_is_cut_short_even_over_a_new_connection(club, ada, bob, intent, allowed):
    answers = [await bob.asks(intent(n)) for n in range(allowed + 1)]
    assert answers.index("too_often") == allowed
    assert await (await club.visit("", identity="key:Bob")).asks(intent(0)) == "too_often"
    assert await ada.asks(intent(999)) != "too_often"
    await club.wait(5)
    assert await bob.asks(intent(0)) != "too_often"


@pytest.mark.parametrize(("connections", "served"), [(64, 16), (128, 32)])
async def test_fresh_identities_share_their_addresss_allowance(tmp_path, connections, served):
    async with Club(tmp_path, lookups_per_minute=1, connections_per_address=connections) as club:
        crowd = [await club.visit(identity=None, address=THEM) for _ in range(40)]
        assert [await guest.asks(intents.AskHistory()) for guest in crowd].count(None) == served
        assert await (await club.visit("Ada")).asks(intents.AskHistory()) is None


async def test_a_flood_of_settings_is_a_few_writes_and_the_last_is_kept(club, ada, monkeypatch):
    written, keep = [], club.store.keep_settings
    monkeypatch.setattr(club.store, "keep_settings", lambda *what: written.append(what) or keep(*what))
    for n in range(100):
        await ada.asks(intents.SaveSettings(f"n = {n}"))
    await ada.drops()
    assert (len(written), (await club.visit("Ada")).last(messages.Welcome).settings) == (6, "n = 99")


@pytest.mark.parametrize("address", [THEM, "10.0.0.1"])
@pytest.mark.parametrize("tables", [4, 1000])
async def test_opening_and_dropping_tables_puts_away_nobody_elses(tmp_path, address, tables):
    async with Club(tmp_path, tables=tables) as club:
        ada = await club.visit("Ada")
        code = await club.table_for(ada, bots=1)
        await club.wait(10)
        await ada.drops()
        for _ in range(25):
            guest = await club.visit(identity=None, address=address)
            await club.table_for(guest, bots=1)
            await guest.drops()
        assert code in club.lobby.tables.by_code and len(club.lobby.tables.by_code) <= 17


async def test_on_a_full_host_an_address_takes_room_only_from_one_with_more(tmp_path):
    async with Club(tmp_path, tables=2) as club:
        ada = await club.visit("Ada")
        await club.table_for(ada, bots=1)
        await ada.drops()
        one, two = [await club.visit(identity=None, address=THEM) for _ in range(2)]
        await club.table_for(one, bots=1)
        assert await two.asks(intents.QuickPlay("gobbit")) == "host_has_no_room"
        assert await (await club.visit("Bob", address="10.0.0.2")).asks(intents.QuickPlay("gobbit")) is None


async def test_an_address_stores_only_so_many_games(tmp_path):
    async with Club(tmp_path, games_per_hour=2) as club:
        for answer in (None, None, "too_often"):
            guest = await club.visit(identity=None)
            await club.table_for(guest, bots=1, start=False)
            assert await guest.asks(intents.StartGame(fill=False)) == answer


async def test_an_address_stores_only_so_many_players_and_the_rest_still_play(tmp_path):
    async with Club(tmp_path, new_players_per_day=3, players=5) as club:
        crowd = [await club.visit(f"P {letter}", address=THEM) for letter in "abcdef"]
        assert len(club.sql("SELECT * FROM players")) == 3
        assert await crowd[-1].asks(intents.SaveSettings("bell = true")) == "not_kept"
        await club.table_for(crowd[-1], bots=1)
        await crowd[-1].drops()
        assert (await club.visit("P f")).visitor.name == "P f"
        assert (await club.visit("P f", address=THEM)).table.you == 0
    async with Club(tmp_path, players=5) as club:
        for name in ("Ada", "Bob", "Eve"):
            await club.visit(name)
        assert len(club.sql("SELECT * FROM players")) == 5


async def test_a_crowded_lobby_keeps_to_its_budget_and_everyone_catches_up(tmp_path):
    async with Club(tmp_path, connections_per_address=4000) as club:
        for _ in range(60):
            await club.table_for(await club.arrive(identity=None), seats=4, start=False)
        crowd, sizes = [await club.arrive(identity=None) for _ in range(500)], {}
        sent = []
        for person in crowd:
            person.on_send = sent.append
        for _ in range(16):
            await club.arrive(identity=None)
            club.clock.advance(0.25)
        total = sum(sizes.get(id(m)) or sizes.setdefault(id(m), len(frame(m))) for m in sent)
        assert 0 < total / 4 < 220_000
        assert any(isinstance(message, messages.LobbyChanges) for message in sent)
        await club.lobby.visitors[0].peer.asks(intents.AddBot("easy"))
        club.clock.advance(1)
        (view,) = {person.last(messages.LobbyView) for person in crowd}
        assert (view.people_count, view.tables[0].bots) == (576, 1)


async def test_a_lobby_that_has_not_changed_is_not_sent_again(club, ada, bob):
    await club.table_for(ada, bots=1, start=False, private=True)
    await club.wait(1)
    before = len(bob.heard)
    await ada.asks(intents.ClearSeat(1))
    await club.wait(1)
    assert len(bob.heard) == before


def endless_moves(seed, length):
    """Nobody flocks or runs out of cards."""
    state, moves = CUBIRDS.deal(Options(), 2, seed), []
    while len(moves) < length:
        legal = [m for m in CUBIRDS.legal_moves(state) if msgspec.to_builtins(m).get("flock") is None]
        outcomes = ((move, CUBIRDS.apply(state, move)[0]) for move in legal)
        move, state = next((move, after) for move, after in outcomes if not CUBIRDS.outcome(after))
        moves.append(move)
    return moves


@pytest.mark.parametrize(("game", "limit"), [("cubirds", "moves_per_game"), ("gobbit", "moves_per_race")])
async def test_an_endless_game_is_put_away_and_goes_on_under_a_higher_limit(tmp_path, game, limit):
    async with Club(tmp_path, **{limit: 6}) as club:
        ada = await club.visit("Ada")
        await club.table_for(ada, game=game, bots=1, turn_seconds=5)
        await club.wait(100)
        assert (ada.position, ada.last(messages.Refused)) == (6, messages.Refused("game_too_long", "6"))
        assert await ada.asks(intents.ResumeGame(ada.table.game_id)) == "game_too_long"
    async with Club(tmp_path) as club:
        assert (await club.visit("Ada", code=ada.table.rejoin_code)).position == 6


async def test_a_long_game_from_before_the_limit_replays_in_slices_and_plays_on(tmp_path, monkeypatch):
    async with Club(tmp_path, moves_per_game=500) as club:
        ada, bob = await club.visit("Ada"), await club.visit("Bob")
        await club.table_for(ada, bob)
        game_id = ada.table.game_id
        for person in (ada, bob):
            await person.asks(intents.LeaveTable())
        header = (await club.store.game(game_id)).header
        await club.store.tables.append(game_id, 0, list(map(Entry, endless_moves(int(header.seed), 1000))))
        club.sql("UPDATE games SET sheet = json_remove(sheet, '$.counted_from')")

        applied, apply, slices = [], CUBIRDS.apply, []
        monkeypatch.setitem(vars(CUBIRDS), "apply", lambda *step: applied.append(1) or apply(*step))

        async def between_slices(intent, until):
            ada.visitor.receive(intent)
            while not until():
                applied.clear()
                await asyncio.sleep(0)
                slices.append(len(applied))

        await between_slices(intents.ResumeGame(game_id), lambda: ada.visitor.table)
        await bob.asks(intents.ResumeGame(game_id))
        await club.play_out(ada, bob)
        await between_slices(intents.AskReview(game_id), lambda: ada.last(messages.Review))
        ada.visitor.reviewing.cancel()
        assert sum(slices) >= 2000 and max(slices) <= 25
        assert ada.last(messages.Review).total == 300
        await ada.asks(intents.AskRecord(game_id))
        assert last_state(read_record(ada.last(messages.RecordGiven).text.encode())).winners


async def test_the_coach_thinks_once_about_a_position(club, ada, monkeypatch):
    thoughts = []

    async def hint(*question):
        thoughts.append(question)
        return "hint"

    monkeypatch.setattr(club.bot_pool, "hint", hint)
    await club.table_for(ada, bots=1, hints=True)
    for _ in range(3):
        await ada.asks(intents.AskHint(0))
    assert (len(thoughts), count(ada, messages.HintGiven)) == (1, 3)


async def test_whoever_leaves_a_table_empty_is_not_shown_it_until_the_next_refresh(club, ada):
    await club.table_for(ada, seats=2, start=False)
    await club.wait(1)
    await ada.asks(intents.LeaveTable())
    await club.wait(0)
    assert ada.last(messages.LobbyView).tables == ()
