"""The ladder and the profiles' pages, as each asker sees them."""

from collections.abc import Callable

from msgspec.structs import replace

from cardtable.bots import ROSTERS
from cardtable.net.club import rating
from cardtable.net.lobby.people.presence import Presence
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.replayer import Replayer
from cardtable.net.protocol.club_intents import AskLadder, PageIntent, Season
from cardtable.net.protocol.club_messages import DaysOff, Ladder, Profile
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import Store

MAX_STANDINGS = 100


class ProfilePages:
    def __init__(
        self,
        store: Store,
        presence: Presence,
        replayer: Replayer,
        days_off: Callable[[str], DaysOff],
        date: Callable[[], float],
    ) -> None:
        self._date = date
        self._days_off = days_off
        self._store = store.club
        self._presence = presence
        self._replayer = replayer

    async def send(self, visitor: Visitor, intent: PageIntent) -> None:
        async with self._replayer.queue_of(visitor.peer.address):
            if not visitor.connected:
                return
            if isinstance(intent, AskLadder):
                visitor.peer.send(await self._ladder(visitor, intent.game, intent.season))
            else:
                visitor.peer.send(await self._profile(visitor, intent.who))

    async def _ladder(self, visitor: Visitor, game: str, season: Season | None) -> Ladder:
        refuse_unless(game in ROSTERS, "unknown_game", game[:20])
        if season:
            refuse_unless(visitor.peer.door != "solo", "not_now")
            return await self._store.season_ladder(
                game, season, int(self._date()), MAX_STANDINGS, visitor.identity
            )
        ladder = await self._store.ladder(game, MAX_STANDINGS, visitor.identity)
        if visitor.peer.door == "solo":  # a host may share the folder, but its players are not met here
            own = (replace(ladder.you, name=visitor.name),) if ladder.you else ()
            ladder = Ladder(game, own, len(own), *own)
        return replace(ladder, anchors=rating.anchors(ROSTERS[game].ladder))

    async def _profile(self, visitor: Visitor, who: str) -> Profile:
        present = self._presence.find(who) if who else visitor
        identity = present.identity if present else await self._store.with_handle(who)
        if identity is None:
            raise RefusalError("no_such_profile")
        page = await self._store.profile(identity, visitor.identity)
        present = visitor if page.yours else present
        games = tuple(stats for stats in page.games if stats.game in visitor.games)
        days_off = None if visitor.peer.door == "solo" else self._days_off(identity)
        return replace(page, name=present.name if present else page.name, games=games, days_off=days_off)
