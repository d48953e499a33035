"""Every screen at its fullest: whole tables, the longest names and the longest rows."""

from tests.tui.tours import cubirds, daily, evening, gobbit, lobby, night, organiser, review

TOURS = {
    "lobby": lobby.tour,
    "evening": evening.tour,
    "cubirds": cubirds.tour,
    "gobbit": gobbit.tour,
    "gobbit practice": gobbit.practice,
    "night": night.tour,
    "organiser": organiser.tour,
    "daily": daily.tour,
    "review": review.tour,
}
