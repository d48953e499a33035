import pytest


@pytest.fixture
async def org(club):
    person = await club.visit("Org", address="10.0.0.9")
    await club.lobby.organisers.name_organiser("key:Org", True)
    return person
