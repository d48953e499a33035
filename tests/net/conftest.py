import pytest

from tests.support.club import Club


@pytest.fixture
async def club(tmp_path):
    async with Club(tmp_path) as club:
        yield club


@pytest.fixture
async def ada(club):
    return await club.visit("Ada")


@pytest.fixture
async def bob(club):
    return await club.visit("Bob")
