"""Learn the weights of CuBirds' `hard` by play, with TD(λ) and Adam.

OPENBLAS_NUM_THREADS=1 .venv/bin/python -m scripts.train_cubirds bots/cubirds/search/weights.npz
"""

import argparse
import time
from collections import deque
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardtable.bots.cubirds.search.features import describe, glimpse
from cardtable.bots.cubirds.search.network import Networks, keep_freed_memory
from cardtable.bots.cubirds.search.policy import Policy
from scripts.training.games import Quiz, dealt, play
from scripts.training.learning import Learner, Notebook, grown, judge_gradient, scout_gradient, untrained


class Term(NamedTuple):
    judge_widths: tuple[int, int, int]
    lessons: range


# A small judge learns the first things sooner. Then it grows.
TERMS = Term((96, 160, 32), range(560)), Term((128, 256, 48), range(560, 1300))
LESSONS = 1048  # of them, for the weights that are shipped
SCOUT_WIDTHS = 24, 48, 16
# Each lesson is played at one kind of table: a number of players, and whether they lay all.
TABLES = [(2, True), (4, True), (2, False), (4, True), (3, False), (2, True), (5, True), (4, False)]
TABLES += [(2, True), (4, True), (2, False), (4, True), (3, True), (2, True), (4, True), (5, False)]
FEWEST_GAMES, MOST_GAMES = 100, 600  # early lessons are short, since the player changes fast
BREADTH, NOISE = 4, 0.04
READINGS, BATCH = 3, 512  # how often a position is studied on average, and how many at once
QUIZZES_KEPT, QUIZ_READINGS = 600, 4
FIRST_RATE, LAST_RATE = 1.5e-3, 1e-4
FIRST_HINDSIGHT, LAST_HINDSIGHT = 0.6, 0.2  # a good judge's next opinion is less noisy than the result
COOLING = 0.5  # in this last share of the lessons, the rate and the hindsight fall


class School:
    def __init__(self, seed: int, judge_widths: tuple[int, int, int], pupil: Networks | None) -> None:
        self.random = np.random.default_rng(seed)
        sample = dealt(1, 2, False, self.random), np.zeros(1, bool)
        judge = untrained(describe(*sample), judge_widths, self.random)
        scout = untrained(glimpse(*sample), SCOUT_WIDTHS, self.random)
        self.judge = Learner(grown(pupil.judge, judge) if pupil else judge)
        self.scout = Learner(grown(pupil.scout, scout) if pupil else scout)
        self.networks = Networks(self.judge.average, self.scout.average)
        self.notebook = Notebook(describe(*sample))
        self.quizzes: deque[Quiz] = deque(maxlen=QUIZZES_KEPT)

    def teach(self, lesson: int, lessons: int) -> None:
        random, (seats, lay_all) = self.random, TABLES[lesson % len(TABLES)]
        tables = dealt(min(FEWEST_GAMES + 5 * lesson, MOST_GAMES), seats, lay_all, random)
        warmth = min(1, (1 - lesson / lessons) / COOLING)
        hindsight = FIRST_HINDSIGHT - (1 - warmth**3) * (FIRST_HINDSIGHT - LAST_HINDSIGHT)
        played, quizzes = play(Policy(self.networks, BREADTH, NOISE, random), tables, random, hindsight)
        for examples in played:
            self.notebook.add(examples)
        self.quizzes += quizzes
        rate = LAST_RATE + warmth**2 * (FIRST_RATE / (1 + lesson / 300) - LAST_RATE)
        memory = min(50 + 5 * lesson, 1000)
        for _ in range(READINGS * sum(len(examples.chance) for examples in played) // BATCH):
            self.judge.step(
                judge_gradient(self.judge.latest, self.notebook.batch(BATCH, random)), rate, memory
            )
        for number in random.integers(len(self.quizzes), size=QUIZ_READINGS * len(quizzes)):
            self.scout.step(scout_gradient(self.scout.latest, self.quizzes[number]), 3 * rate, memory / 4)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the file to write, after each lesson")
    parser.add_argument("--lessons", type=int, default=LESSONS, help="stop after so many")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    keep_freed_memory()
    pupil = None
    for number, (widths, lessons) in enumerate(TERMS):
        school = School(args.seed + number, widths, pupil)
        pupil = school.networks
        for lesson in range(lessons.start, min(lessons.stop, args.lessons)):
            school.teach(lesson, lessons.stop)
            pupil.save(args.weights)
            print(f"lesson {lesson + 1}: {time.process_time():.0f} s of CPU so far", flush=True)


if __name__ == "__main__":
    main()
