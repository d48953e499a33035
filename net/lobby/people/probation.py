"""What a device that came by an organiser's code may not do while a game is withheld from it."""

from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.store import Store


async def is_on_probation(visitor: Visitor, store: Store) -> bool:
    """It may be the organiser's own, so it must not shut out or silence the player of that game."""
    return bool(
        visitor.withheld and visitor.withheld & (await store.organising.keepers(visitor.identity)).keys()
    )
