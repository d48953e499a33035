"""How much of a slap's lateness is put down to the line."""

SLACK_MS = 30.0  # for jitter, and for the app to paint a beat and pass on a key
MAX_ALLOWANCE_MS = 500.0
REFUNDED_MS = int(MAX_ALLOWANCE_MS - SLACK_MS)  # the longest round trip that costs its player nothing
MAX_OWN_DELAY_MS = 500.0  # the table does not wait for this, so a longer one has missed its scramble


def allowance(round_trip: float) -> float:
    return min(round_trip + SLACK_MS, MAX_ALLOWANCE_MS)


def own_delay(span: float | None, elapsed: float) -> float:
    """How long an app on the host itself took to paint a beat and to pass a key on."""
    return min(elapsed - span, MAX_OWN_DELAY_MS) if span is not None and 0 <= span <= elapsed else 0.0


def credit(claimed: float | None, elapsed: float, round_trip: float) -> float:
    """The reaction time to believe, of a key that arrived `elapsed` after its beat was sent."""
    if claimed is None or not 0 <= claimed <= elapsed:  # not measured, or impossible
        claimed = elapsed - round_trip
    return max(claimed, elapsed - allowance(round_trip), 0.0)
