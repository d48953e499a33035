import pytest

from cardtable.tui.words import set_language


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    set_language("en")
