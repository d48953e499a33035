from datetime import date

import pytest

from cardtable.net.daily import Score, daily_setup, day_seed, run_of_days
from cardtable.net.protocol import intents
from cardtable.tui.words.daily import share_line

DAY = date(2027, 3, 1)


def test_a_days_seed_never_changes_and_differs_by_day_and_by_key():
    assert day_seed("2027-03-01") == 0xB7B0D53B73CF96CF927AE5175B0C985A
    assert len({day_seed("2027-03-01"), day_seed("2027-03-02"), day_seed("2027-03-01", b"a secret")}) == 3


@pytest.mark.parametrize(
    ("played", "run"),
    [([], 0), (["03-01"], 1), (["03-01", "02-28", "02-27", "02-25"], 3), (["02-28", "03-02"], 0)],
)
def test_a_run_is_of_days_in_a_row(played, run):
    assert run_of_days({date.fromisoformat(f"2027-{day}") for day in played}, DAY) == run


def test_the_line_to_share():
    assert (
        share_line(DAY, Score(True, 14, 86), 3)
        == "CuBirds daily 2027-03-01: won in 14 turns, 86% accuracy, 3-day run"
    )
    assert share_line(DAY, Score(False, 0, None), 1) == "CuBirds daily 2027-03-01: lost, 1-day run"


async def test_nobody_can_ask_a_host_for_a_deal_whose_seed_is_public(ada):
    assert await ada.asks(intents.OpenTable(daily_setup(DAY, "normal"))) == "bad_setup"
