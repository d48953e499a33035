"""The games as a kill would leave them, read through a connection of the simulator's own."""

from collections import Counter

from msgspec import json

from cardtable.net.store.game_header import GameHeader
from cardtable.rules import GAMES

_read_header = json.Decoder(GameHeader).decode


class StoredGames:
    def __init__(self, host):
        self._host = host
        self._headers, self._commits = {}, 0
        self._replays = {}

    def header(self, game_id):
        if self._commits != self._host.disk.commits:
            self._headers, self._commits = {}, self._host.disk.commits
        if game_id not in self._headers:
            rows = self._host.sql("SELECT sheet FROM games WHERE id = ?", game_id)
            self._headers[game_id] = _read_header(rows[0][0]) if rows else None
        return self._headers[game_id]

    def state(self, game_id, position):
        """After so many entries of its log, by the rules alone. None if the store has fewer, or no deal."""
        if not (replay := self._replays.get(game_id)):
            header = self.header(game_id)
            if not header or header.started is None:
                return None
            replay = self._replays[game_id] = _Replay(header)
        if position >= len(replay.states):
            query = "SELECT move FROM moves WHERE game_id = ? AND number >= ? ORDER BY number"
            for (entry,) in self._host.sql(query, game_id, len(replay.states) - 1):
                replay.add(json.decode(entry))
        return replay.states[position] if position < len(replay.states) else None

    def makers(self, game_id, seat):
        """How many of that seat's moves each kind of maker made, in a game with no take-back."""
        game, count = GAMES[self.header(game_id).setup.game], Counter()
        query = "SELECT number, move, made_by FROM moves WHERE game_id = ?"
        for number, move, made_by in self._host.sql(query, game_id):
            if not (entry := json.decode(move)).keys() & {"conceded", "called_off", "time_up"}:
                actors = game.actors_in(self.state(game_id, number), game.read_move(entry))
                count[dict(zip(actors, (made_by or "").split(","), strict=False)).get(seat)] += 1
        return count


class _Replay:
    def __init__(self, header):
        self._game = game = GAMES[header.setup.game]
        deal = game.deal(game.read_options(header.setup.options), len(header.seats), int(header.seed))
        self.states = [deal]  # by position
        self._standing = [deal]  # by the moves that were not taken back

    def add(self, entry):
        if "taken_back" in entry:
            del self._standing[-entry["taken_back"] :]
        elif not entry.keys() & {"conceded", "called_off", "time_up"}:
            self._standing.append(self._game.apply(self._standing[-1], self._game.read_move(entry))[0])
        self.states.append(self._standing[-1])
