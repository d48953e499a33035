"""All accounts of a result agree, it moves the ratings that the deal named, and a short game gains none."""

from cardtable.net.club.rating import Skill
from cardtable.net.protocol.club_messages import RatingsChanged
from cardtable.net.protocol.messages import History, TableView, Update
from tests.simulator.checks.check import Check

FEWEST_TURNS = 3
REBUILD_SECONDS = 70  # after a disk has failed


class Scores(Check):
    name = "results"

    def __init__(self, world):
        super().__init__(world)
        self._ratings = {}  # by deal: the latest result then, and for each seat the results behind its rating
        self._wins = {}  # by game: how many the evening's score had in all while it was played
        self._short = set()

    def dealt(self, deal):
        ((latest,),) = self.world.host.sql("SELECT coalesce(max(number), 0) FROM results")
        seats = {n: self._results_of(deal, seat.identity, latest) for n, seat in deal.people.items()}
        self._ratings[deal] = latest, seats

    def finished(self, deal):
        deals, placings = self.world.deals, deal.placings
        conceded = {entry["conceded"] for entry, _ in deals.deeds(deal, "conceded")}
        self.require(not conceded & {*deal.winners}, "a seat that conceded has won {}", deal)
        first = tuple(seat for seat, placing in enumerate(placings) if placing.rank == 0)
        # The placing of a seat that a person lost is theirs, and they have not won.
        seats = self.world.stored.header(deal.header.id).seats
        won = tuple(n for n in deal.winners if not (seats[n].dealt_to and n in deal.people))
        self.require(first == won, "{} was won by {}, and ranked {}", deal, deal.winners, placings)
        latest, at_the_deal = self._ratings.pop(deal)
        rated = {seat: placing for seat, placing in enumerate(placings) if placing.rated_as}
        short = rated and min(deals.turns(deal)) < FEWEST_TURNS
        if short:
            self._short.add(deal.header.id)
        if rated:
            self.world.note(f"games finished: rated{', too short to gain from' * short}")
        standing = self.world.host.sql(
            "SELECT number FROM results WHERE rated = 1"
        )  # the others may be struck
        rebuilding = self.world.host.sql("SELECT 1 FROM ratings_owed")
        for seat, placing in rated.items():
            same = seat in deal.profiles and [n for n, _ in at_the_deal[seat] if (n,) in standing] == [
                n for n, _ in self._results_of(deal, placing.rated_as, latest)
            ]
            self.require(same, "seat {} of {} has moved another rating than it was dealt with", seat, deal)
            before = self._results_of(deal, placing.rated_as, deal.result - 1)
            gained = not rebuilding and placing.mu > (before[-1][1] if before else Skill().mu)
            self.require(
                not (short and gained), "seat {} has gained from {}, which was too short", seat, deal
            )

    def calmed(self):
        host = self.world.host
        self.world.wait(REBUILD_SECONDS, until=lambda: not host.sql("SELECT 1 FROM ratings_owed"))
        stored, rebuilt = host.finish(host.store.club.stored_and_rebuilt_ratings())
        self.require(stored == rebuilt, "the ratings are {}, and the results give {}", stored, rebuilt)

    closed_down = calmed

    def sent(self, line, message, data):
        match message:
            case Update() if message.outcome:
                self._check_winners(line, message.game_id, message.outcome.winners)
            case History():
                for game in message.games:
                    if game.finished:
                        self._check_winners(line, game.id, game.winners)
            case RatingsChanged() if message.game_id in self._short:
                gained = any(change.after > change.before for change in message.changes)
                self.require(not gained, "{} was told of a gain from a game that was too short", line)
            case TableView():
                self._check_score(line, message)

    def _check_score(self, line, view):
        wins = sum(one.total for one in view.score)
        if view.status == "playing":
            self._wins[view.game_id] = view.code, wins
        if previous := view.previous:
            self._check_winners(line, previous.id, previous.winners)
            code, before = self._wins.get(previous.id, (None, 0))
            counted = code != view.code or wins == before + len(previous.winners)
            self.require(counted, "the score {} does not count the winners of {}", view.score, previous)

    def _check_winners(self, line, game_id, winners):
        self.world.deals.look()
        if deal := self.world.deals.get(game_id):
            self.require(
                tuple(winners) == deal.winners,
                "{} was told that {} won {}, not {}",
                line,
                winners,
                deal,
                deal.winners,
            )

    def _results_of(self, deal, rated_as, latest):
        query = (
            "SELECT result, mu FROM placings WHERE rated_as = ? AND game = ? AND result <= ? ORDER BY result"
        )
        return self.world.host.sql(query, rated_as, deal.header.setup.game, latest)
