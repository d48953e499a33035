from pytest import approx

from cardtable.tui.gobbit.hands import Stopwatch


def watch(*steps):
    """Each step is (time, beat) for a paint, or a time alone for an answer."""
    stopwatch = Stopwatch()
    for step in steps:
        if isinstance(step, tuple):
            stopwatch.painted(step[1], step[0])
        else:
            stopwatch.answered(step)
    return stopwatch


def test_a_reaction_runs_from_the_answer_whatever_the_round_trip_was_thought_to_be():
    assert watch((0, 1), 0.3).reading(0.7, round_trip_ms=50) == (1, approx(400))


def test_a_key_pressed_before_any_beat_was_seen_has_no_reading():
    assert watch().reading(1, 0) is None
    assert watch((0, 1)).reading(0.2, 300) is None


def test_a_key_that_comes_before_the_answer_was_pressed_on_the_beat_before():
    assert watch((0, 1), 0.3, (1, 2)).reading(1.2, 300) == (1, approx(900))


def test_an_answer_arriving_after_the_next_beat_belongs_to_its_own():
    stopwatch = watch((0, 1), (0.25, 2), 0.3)
    assert stopwatch.reading(0.5, 300) == (1, approx(200))
    stopwatch.answered(0.55)
    assert stopwatch.reading(0.95, 300) == (2, approx(400))


def test_a_stalled_line_delivers_answers_and_keys_in_order():
    stopwatch = watch((0, 1), (1, 2), (2, 3), 2.5)
    assert stopwatch.reading(2.501, 100)[0] == 1
    stopwatch.answered(2.502)
    assert stopwatch.reading(2.503, 100)[0] == 2


def test_a_terminal_that_never_answers_is_timed_from_the_paint_and_the_round_trip():
    stopwatch = watch(*((beat, beat) for beat in range(1000)))
    assert stopwatch.reading(999.2, 300) == (998, approx(900))
    assert stopwatch.reading(999.7, 300) == (999, approx(400))


def test_a_terminal_that_stops_answering_is_given_up_on():
    stopwatch = watch((0, 0), 0.1, *((beat, beat) for beat in range(1, 8)))
    assert stopwatch.reading(7.5, 100) == (7, approx(400))


def test_one_lost_answer_does_not_leave_the_rest_a_beat_behind():
    assert watch((0, 1), (1, 2), 1.1, (2, 3), 2.1).reading(2.5, 100) == (3, approx(400))


def test_an_answer_that_nobody_asked_for_is_ignored():
    assert watch((0, 1), 0.1, 0.4).reading(0.5, 100) == (1, approx(400))


def test_the_span_runs_from_the_paint_however_late_the_answer():
    stopwatch = watch((0, 1), 0.45, (0.48, 2))
    assert stopwatch.span(1, 0.5) == approx(500)
    assert stopwatch.span(3, 0.5) is None


def after_an_answer_late_by(seconds):
    """Beat 3 is painted at 3 s, on a line whose answers usually take 100 ms."""
    return watch((1, 1), 1.1, (2, 2), 2.1, (3, 3), 3.1 + seconds)


def test_a_key_that_a_late_answer_held_up_is_no_false_start():
    assert after_an_answer_late_by(0.3).reading(3.45, 100, unsteady=True) == (3, approx(350))


def test_a_late_answer_on_an_unsteady_line_adds_half_its_lateness_up_to_25_ms():
    for late, added in [(0, 0), (0.03, 15), (0.3, 25)]:
        stopwatch = after_an_answer_late_by(late)
        assert stopwatch.reading(3.5 + late, 100, unsteady=True) == (3, approx(400 + added))
        assert stopwatch.reading(3.5 + late, 100) == (3, approx(400))


def test_a_pages_own_count_has_no_late_packet_in_it():
    assert after_an_answer_late_by(0.3).reading(4, 100, told_ms=280, unsteady=True) == (3, 280)
