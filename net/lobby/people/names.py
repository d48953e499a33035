"""Who may go by which name. Nobody can pass for a recognised player, or for someone who is here."""

from contextlib import suppress
from random import Random

from cardtable.net.club.identities import is_visiting_bot
from cardtable.net.fair_queue import Turnstile
from cardtable.net.lobby.people.stored_players import StoredPlayers
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import Store
from cardtable.net.text import MAX_NAME_CHARS, cut, numbered, plain
from cardtable.net.text.lookalikes import look_alike, name_key

# The same word in English and French.
_STAND_INS = ("Kiwi", "Koala", "Lama", "Panda", "Puma", "Lynx", "Orca", "Gecko", "Ibis", "Bison")

# Every app shows a name, in every place, and a narrow seat shows its beginning.
BOT_MARK = "Bot "


def marked(identity: str, name: str) -> str:
    if not is_visiting_bot(identity) or name.startswith(BOT_MARK):
        return name
    return cut(BOT_MARK + name, MAX_NAME_CHARS)


def checked_name(typed: str) -> str:
    name = plain(typed)
    refuse_unless(name, "name_empty")
    refuse_unless(len(name) <= MAX_NAME_CHARS, "name_too_long", str(MAX_NAME_CHARS))
    return name


class Names:
    def __init__(self, store: Store, players: StoredPlayers) -> None:
        self._players = players
        self._store = store
        self._turnstile = Turnstile()
        self._bearers: dict[str, list[Visitor]] = {}

    async def take(self, player: Visitor, typed: str, keep: bool) -> None:
        """With `keep`, a recognised player holds the name from now on, here or not, if there is room."""
        await self._turnstile.wait()  # some names take milliseconds to compare
        name = marked(player.identity, checked_name(typed))
        free = await self.is_free_for(player.identity, name)
        if free and keep and self._is_free(player.identity, name) and self._players.make_room(player):
            free = bool(await self._store.keep_name(player.identity, name))
            self._players.note_visit(player)
        refuse_unless(free and self._is_free(player.identity, name), "name_taken", name)
        self.assign(player, name)

    async def is_free_for(self, identity: str, name: str) -> bool:
        return self._is_free(identity, name) and await self._store.name_is_free(identity, name)

    async def suggest(self, player: Visitor, wish: str) -> None:
        """Give them their wish, or else something free that is like it."""
        stem = marked(player.identity, cut(wish, MAX_NAME_CHARS))
        candidate, chance = stem, Random(player.speaker)  # so that they get the same one next time
        for attempt in range(1, 1000):
            with suppress(RefusalError):
                await self.take(player, candidate, keep=False)
                return
            candidate = numbered(stem or chance.choice(_STAND_INS), 2 + chance.randrange(10 * attempt**3))

    def assign(self, player: Visitor, name: str) -> None:
        self.release(player)
        player.name = name
        self._bearers.setdefault(name_key(name), []).append(player)

    def release(self, player: Visitor) -> None:
        key = name_key(player.name)
        if others := [bearer for bearer in self._bearers.pop(key, ()) if bearer is not player]:
            self._bearers[key] = others

    def _is_free(self, identity: str, name: str) -> bool:
        bearers = self._bearers.get(name_key(name), ())
        return not any(one.identity != identity and look_alike(one.name, name) for one in bearers)
