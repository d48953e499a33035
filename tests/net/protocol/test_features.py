import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.net.protocol import features, intents, messages
from cardtable.net.protocol.lobby_changes import changes_between, with_changes

RELEASED_HOST = messages.Welcome(1, "Ada")


@pytest.mark.parametrize(
    ("intent", "released"),
    [
        (intents.Play(0, {"lay": "owl", "row": 1, "draw": True, "flock": None}), True),
        (intents.TakeSeat(), True),
        (intents.Play(0, {"shed": [[1], [2]]}), False),
        (intents.OpenTable(intents.Setup("go", 2, {"komi": 6.5})), False),
        (intents.AnswerSeatRequest(1, True), False),
        (intents.Mute("x", True), False),
    ],
)
async def test_a_host_is_sent_only_what_it_says_that_it_understands(ada, intent, released):
    assert features.accepts(RELEASED_HOST, intent) == released
    assert features.accepts(ada.last(messages.Welcome), intent)


async def test_an_app_is_neither_shown_nor_led_to_a_game_that_it_lacks(club, third_game):
    ada = await club.visit("Ada")
    code = await club.table_for(ada, game="pairs", bots=1)
    assert [table.code for table in (await club.visit("Bob")).last(messages.LobbyView).tables] == [code]
    old = await club.visit("Ada", old=True)
    assert (old.table, old.last(messages.LobbyView).tables) == (None, ())
    for intent in (intents.EnterCode(code), intents.EnterCode(ada.table.rejoin_code)):
        assert await old.asks(intent) == "unknown_game"
    await old.asks(intents.AskHistory())
    assert old.last(messages.History).games == ()


NAMES = st.lists(st.sampled_from("ABCD"), max_size=5).map(tuple)
TABLES = NAMES.map(lambda codes: tuple(messages.TableSummary(c, "go", "waiting", (), 0, 2) for c in codes))
VIEWS = st.builds(messages.LobbyView, TABLES, st.integers(0, 9), NAMES, st.integers(0, 9))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(VIEWS, VIEWS)
def test_changes_lead_from_one_view_of_the_lobby_to_the_next(old, new):
    assert with_changes(old, changes_between(old, new)) == new
