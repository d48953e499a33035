"""Why an intent was turned down."""

from typing import Literal

Reason = Literal[
    "already_linked",
    "at_a_table",
    "bad_setup",
    "bot_cannot_play",
    "busy",
    "chat_too_long",
    "coach_failed",
    "conceded",
    "damaged_game",
    "fault",
    "game_too_long",
    "host_has_no_room",
    "in_play_elsewhere",
    "last_device",
    "malformed",
    "name_empty",
    "name_taken",
    "name_too_long",
    "no_free_seat",
    "no_hints",
    "no_profile",
    "no_such_code",
    "no_such_game",
    "no_such_profile",
    "no_such_table",
    "no_such_watcher",
    "not_at_a_table",
    "not_creator",
    "not_here",
    "not_kept",
    "not_now",
    "not_seated",
    "not_your_turn",
    "nothing_to_take_back",
    "paused",
    "private_table",
    "removed",
    "seat_asked",
    "seat_denied",
    "seat_in_use",
    "seat_request_open",
    "seat_unanswered",
    "second_hand",
    "slow_needs_profile",
    "solo_only",
    "stale",
    "still_in_play",
    "store_failed",
    "take_back_denied",
    "take_back_open",
    "take_back_unanswered",
    "too_few_players",
    "they_are_in_lobby",
    "they_cannot_come",
    "too_many_devices",
    "too_many_guesses",
    "too_many_players",
    "too_many_slow_games",
    "too_much_chat",
    "too_often",
    "unknown_game",
]


class RefusalError(Exception):
    """Reaches the sender as a Refused message, with nothing changed."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.detail = detail


def refuse_unless(allowed: object, reason: Reason, detail: str = "") -> None:
    if not allowed:
        raise RefusalError(reason, detail)
