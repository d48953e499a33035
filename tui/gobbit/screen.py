"""The Gobb'It table."""

import time
from collections.abc import Iterable, Sequence
from functools import partial

from textual.containers import Center
from textual.widget import Widget

from cardtable.net.protocol.intents import SetAutoFlip, SkipRound
from cardtable.rules.game import Outcome
from cardtable.rules.gobbit.cards import Animal
from cardtable.rules.gobbit.events import Event, Slapped
from cardtable.rules.gobbit.judge import Verdict, call_is_due, is_poltergeist
from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.rules.gobbit.play import QUIET_LIMIT
from cardtable.rules.gobbit.view import View
from cardtable.tui.gobbit import tallies, words
from cardtable.tui.gobbit.hands import GESTURE_SECONDS, SHOWN_SECONDS, Hands
from cardtable.tui.gobbit.piles import CemeteryModel, PileModel
from cardtable.tui.gobbit.prompts import advice, whose_flip
from cardtable.tui.gobbit.recent import Recent
from cardtable.tui.gobbit.ring import Ring
from cardtable.tui.pages.page import CursorAnswered
from cardtable.tui.play.feed import Feed, Frame
from cardtable.tui.play.screen import GamePage
from cardtable.tui.play.seats import seat_note
from cardtable.tui.widgets.bars import Action, Caption
from cardtable.tui.widgets.spans import Line, Press, Span, button
from cardtable.tui.words import _, level_name, notices, on_or_off

TALLIES_SECONDS = 6  # the host leaves a little longer before the next flip


class GobbitPage(GamePage[View, Event]):
    shortest_log = 1
    coach_lines = 2
    times_reactions = True

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self._chain, self._tallies = Caption(), tallies.Tallies()
        self._ring = Ring(len(feed.seats), self._slap)
        self._hands = Hands()
        self._recent = Recent()
        self._tallies.display = False
        self._deeds: dict[str, Press] = {
            **{f"slap_{place}": partial(self._slap, place) for place in range(1, len(feed.seats))},
            "defend": partial(self._slap, 0),
            "call": partial(self._slap, CEMETERY),
            "flip": self._flip,
            "clap": partial(self._gesture, None),
            **{f"say_{animal}": partial(self._gesture, animal) for animal in Animal},
        }

    def body(self) -> Iterable[Widget]:
        return *super().body(), self._tallies

    def board(self) -> Iterable[Widget]:
        return self._chain, Center(self._ring)

    def fit_board(self, width: int, height: int) -> int:
        used = 1 + self._ring.fit(width, height - 1)
        lines = len(self.feed.seats) + 5
        self._tallies.styles.width, self._tallies.styles.height = tallies.WIDTH, lines
        self._tallies.styles.offset = ((width - tallies.WIDTH) // 2, (height - lines) // 2 + 1)
        return height - used

    def take(self, frame: Frame) -> None:
        if frame.recap:
            self._recent = Recent()
            self._send_auto_flip()
        else:
            self._react_to([event for event in frame.events if isinstance(event, Slapped)])
        self._recent.note(frame.events, game_over=bool(frame.outcome))
        show_tallies = bool(
            self._recent.round_won and frame.race and frame.race.tallies and not frame.outcome
        )
        self._tallies.display = show_tallies
        if show_tallies:
            self.set_timer(TALLIES_SECONDS, partial(self._hide_tallies, frame))

    def present(self, frame: Frame) -> None:
        before = self.frame.race if self.frame else None
        super().present(frame)
        if frame.race and (frame.recap or before is None):
            self.call_after_refresh(self._reveal, frame.race.beat)
        elif frame.race and before and frame.race.beat != before.beat:
            self._reveal(frame.race.beat)

    def on_cursor_answered(self, message: CursorAnswered) -> None:
        self._hands.stopwatch.answered(message.time)

    def draw_board(self, view: View) -> None:
        self._chain.show(words.chain(view.rule))
        for place, pile in enumerate(self._ring.piles):
            pile.show(self._pile(view, place))
        key = self.key_cap("call") if self.feed.you is not None else ""
        due = call_is_due(view) and view.phase != "over"
        self._ring.cemetery.show(
            CemeteryModel(view.cemetery_size, view.rule, key, due, self._hands.is_on(CEMETERY))
        )
        if self._tallies.display and (won := self._recent.round_won):
            self._tallies.show([self.narrate(won) or [], [], *self._tally_lines(view)])

    def status(self, view: View) -> Line:
        if view.rule:
            return [Span(_("Rule: {name}").format(name=words.rule_text(view.rule)), "accent", bold=True)]
        left = QUIET_LIMIT - view.quiet
        return [Span(_("quiet flips left: {n}").format(n=left), "bad")] if left <= 15 else []

    def prompts(self, view: View) -> Sequence[Line]:
        you = self.feed.you
        if you is None:
            line: Line = [Span(_("You are watching."), "dim")]
        elif self._is_frozen(you):
            line = [Span(_("After an error, your hands are frozen through the next flip."), "bad")]
        else:
            line = advice(view, you, self._hands, self.feed.lags, self._button)
        return [[*whose_flip(view, you, self.name_of(view.turn, 14), self._button), *line], line]

    def play_actions(self, view: View) -> list[Action]:
        places, alive = range(1, len(view.faces)), view.has_cards(self._seat_at(0))
        keys = "".join(self.key_cap(f"slap_{place}") for place in places)
        if len(places) > 1 and "1234567".startswith(keys):
            keys = f"1-{len(places)}"
        labels = {"defend": _("defend"), "call": _("Gobb'it!"), "flip": _("flip")}
        if not alive:
            labels = {"call": labels["call"]} if view.options.circle else {}
        return [
            Action((), self._flip, _("slap"), keys),
            *(self.bound(action, deed, labels.get(action, "")) for action, deed in self._deeds.items()),
            Action(("enter",), self._flip),
        ]

    def other_actions(self, view: View) -> list[Action]:
        if self.feed.you is None or self.feed.has_coach:
            return []
        auto = _("auto-flip {state}").format(state=on_or_off(self.cardtable.settings.auto_flip))
        skip = [self.bound("skip", partial(self.feed.send, SkipRound()), _("skip the round"))]
        can_skip = self.feed.solo and not view.has_cards(self.feed.you)
        return [*skip * can_skip, self.bound("auto_flip", self._toggle_auto_flip, auto)]

    def crib(self) -> Sequence[Line]:
        return [
            [Span(_("Be the last player with cards."))],
            [Span(_("Slap your prey, or your own pile when you are hunted."), "dim")],
            [Span(_("Mouchtiks in all three colours: slap the cemetery."), "dim")],
        ]

    def narrate(self, event: Event) -> Line | None:
        return words.narrate(event, partial(self.name_of, width=12))

    def explain(self, view: View, outcome: Outcome) -> Sequence[Line]:
        lines = [_("First to {n} points.").format(n=view.options.target)] * (view.options.target > 1)
        if won := self._recent.round_won:
            how = _("Most cards after 60 quiet flips") if won.stalled else _("Last with cards")
            lines.append(_("{how}: 1 point, +{n} for chameleons.").format(how=how, n=won.points - 1))
        return [[Span(" ".join(lines))], *self._tally_lines(view)]

    def _seat_at(self, place: int) -> int:
        return ((self.feed.you or 0) + place) % len(self.feed.seats)

    def _is_frozen(self, seat: int) -> bool:
        return bool(self.frame and self.frame.race and seat in self.frame.race.frozen)

    def _pile(self, view: View, place: int) -> PileModel:
        seat, lags = self._seat_at(place), self.feed.lags
        sitter, lag = self.feed.seats[seat], lags.round_trips_ms[seat] if lags else None
        link = level_name(sitter.bot) if sitter.bot else seat_note(sitter)
        if not link and lag is not None:
            link = f"⇄ {words.milliseconds(lag)}"
        return PileModel(
            name=sitter.name,
            yours=seat == self.feed.you,
            key="" if self.feed.you is None else self.key_cap(f"slap_{place}" if place else "defend"),
            face=view.faces[seat],
            new=seat == self._recent.flipper and view.faces[seat] is not None,
            draw_size=view.draw_sizes[seat],
            discard_size=view.discard_sizes[seat],
            haunting=is_poltergeist(view, seat),
            to_flip=seat == view.turn and view.phase != "over",
            score=view.scores[seat],
            link=link,
            link_is_bad=sitter.away or bool(lags and lag and lag > lags.refunded_ms),
            frozen=self._is_frozen(seat),
            slaps=self._recent.slaps_by(seat),
            went_to=self._went_to(seat),
            under_your_hand=self._hands.is_on(seat),
        )

    def _went_to(self, seat: int) -> str:
        if (slap := self._recent.slap_that_moved(seat)) is None:
            return ""
        if slap.verdict is Verdict.DEFEND:
            return "✓ " + _("saved")
        return "→ " + (self.name_of(slap.seat) if slap.verdict is Verdict.EAT else _("Cemetery"))

    def _tally_lines(self, view: View) -> list[Line]:
        race = self.frame.race if self.frame else None
        return tallies.tally_lines(view.scores, race.tallies, self.name_of) if race and race.tallies else []

    def _button(self, action: str, label: str) -> list[Span]:
        return button(self.key_cap(action), label, self._deeds[action])

    def _react_to(self, slaps: list[Slapped]) -> None:
        for slap in slaps:
            self._hands.lift()
            gobbled = slap.verdict in (Verdict.EAT, Verdict.KILL) and slap.cards
            if gobbled and slap.target and slap.hit != CEMETERY:
                place = (slap.hit - self._seat_at(0)) % len(self.feed.seats)
                self._ring.piles[place].show_gobble(slap.target)
            elif slap.verdict.error and slap.seat == self.feed.you:
                self.tell(_("Error: {why}").format(why=words.fault(slap.verdict, slap.own, slap.target)))

    def _reveal(self, beat: int) -> None:
        """The cursor query goes in the same write as the cards: any gap would be timing error."""
        with self.cardtable.painting_now(self, [self._chain, *self._ring.piles, self._ring.cemetery]):
            self.cardtable.ask_cursor()
            self._hands.stopwatch.painted(beat, time.monotonic())

    def _hide_tallies(self, shown_for: Frame) -> None:
        if self.frame and self.frame.race == shown_for.race:
            self._tallies.display = False

    def _slap(self, place: Hit) -> None:
        you = self.feed.you
        if you is None or self._is_frozen(you):
            self.tell(notices.refusal("not_seated" if you is None else "frozen"))
            return
        hit = place if place == CEMETERY else self._seat_at(place)
        if slap := self._hands.slap(you, hit, self.pressed_at, self.feed.terminal_round_trip_ms):
            self.feed.send(slap)
            self.set_timer(SHOWN_SECONDS, self.redraw)

    def _flip(self) -> None:
        if flip := self._hands.flip(self.pressed_at, self.feed.terminal_round_trip_ms):
            self.feed.send(flip)

    def _gesture(self, animal: Animal | None) -> None:
        if animal:
            self._hands.say(animal)
        else:
            self._hands.clap()
        self.set_timer(GESTURE_SECONDS, self.redraw)

    def _toggle_auto_flip(self) -> None:
        self.cardtable.change_settings(auto_flip=not self.cardtable.settings.auto_flip)
        self._send_auto_flip()

    def _send_auto_flip(self) -> None:
        if self.feed.you is not None:
            self.feed.send(SetAutoFlip(self.cardtable.settings.auto_flip))
