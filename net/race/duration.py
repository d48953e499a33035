"""How long a game takes, fitted to simulated tables of bots. One game can take half or twice as long."""

from cardtable.bots.kinds import Level

ROUND_MINUTES: dict[Level, float] = {"easy": 5.0, "normal": 4.4, "hard": 4.4}
DUEL = 0.75  # a round for two is shorter; from three up, its length hardly changes
POINTS_A_ROUND = {2: 10.5, 3: 6.8, 4: 5.2, 5: 3.9, 6: 3.2, 7: 2.9, 8: 2.7}


def minutes(seats: int, target: int, level: Level) -> int:
    wins = max(1.0, target / POINTS_A_ROUND[seats] + 0.4)
    # Between the leader's wins come the others', and more of them the longer the game.
    rounds = 1 + 1.25 * seats**0.85 * (wins - 1) * wins / (wins + 0.45 * seats)
    estimate: float = rounds * ROUND_MINUTES[level] * (DUEL if seats == 2 else 1)
    return round(estimate) if estimate < 15 else 5 * round(estimate / 5)
