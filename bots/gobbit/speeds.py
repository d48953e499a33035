"""The ladder of speeds. Each rung is about 5% quicker than the one below, which is already a clear edge."""

from cardtable.bots.gobbit.human import EASY, HARD, NORMAL, Skill
from cardtable.bots.kinds import Ladder

_LEVELS = {"easy": EASY, "normal": NORMAL, "hard": HARD}
_SPEEDS_MS = (
    *(2000, 1900, 1800, 1700, 1600, 1500, 1420, 1350, 1280, 1220, 1160, 1100),
    *(1050, 1000, 950, 900, 860, 820, 785, 750, 715, 680, 650, 620, 590, 560, 530, 500),
    *(475, 450, 425, 400, 375, 350),
)


def skill_at(ms: float) -> Skill:
    """With the lapses of the levels on either side."""
    slow, quick = (EASY, NORMAL) if ms >= NORMAL.median_ms else (NORMAL, HARD)
    share = min(1, max(0, (slow.median_ms - ms) / (slow.median_ms - quick.median_ms)))

    def between(low: float, high: float) -> float:
        return low + share * (high - low)

    # Below `easy` the flips slow down in step with the hands.
    leisure = between(slow.leisure, quick.leisure) * max(1, ms / EASY.median_ms)
    return Skill(ms, between(slow.misses, quick.misses), between(slow.blunders, quick.blunders), leisure)


_NAMES = {skill.median_ms: level for level, skill in _LEVELS.items()}
SKILLS = {_NAMES.get(ms, f"{ms}ms"): skill_at(ms) for ms in _SPEEDS_MS} | _LEVELS
LADDER = Ladder(tuple(SKILLS), first=_SPEEDS_MS.index(1000) + 1, odds=0.8, speeds_ms=_SPEEDS_MS)
