"""Why an intent was turned down."""

from typing import Literal

Reason = Literal[
    "already_linked",  # the code is the sender's own profile's
    "at_a_table",  # the intent is for the lobby
    "bad_email",  # it is not one plain address
    "bad_setup",  # a Setup out of range, or a game that the host lacks; `detail` is the key at fault
    "bot_cannot_play",  # a seated visiting bot lacks the new Setup's game; `detail` is its name
    "busy",  # earlier requests are still being worked on
    "call_off_denied",  # a player said no
    "call_off_unanswered",  # the request lapsed
    "chat_too_long",  # `detail` is the limit
    "coach_failed",  # no hint or review could be made
    "conceded",  # a bot plays the sender's seat
    "daily_alone",  # a try at the deal of the day is open only to its player
    "daily_tried",  # the sender's profile or device has had today's try
    "damaged_game",  # it cannot be read from the store; `detail` says why
    "fault",  # an error on the host, which is in its log
    "game_too_long",  # it is put away at the host's limit of moves, which is the `detail`
    "game_withheld",  # this device came by the code of an organiser who sits in that game
    "host_has_no_room",  # too many tables, or slow games; `detail` is the limit
    "in_play_elsewhere",  # another process has that game open
    "invitation_withdrawn",
    "last_device",  # a profile keeps one
    "malformed",  # a move or options that are not the game's; `detail` says why, in English
    "muted",  # by an organiser; `detail` is the seconds until it ends, if it does
    "name_empty",  # nothing in it is visible
    "name_is_code",  # of a private table or a seat, which everyone would then see
    "name_taken",  # it passes for another's; `detail` is the name
    "name_too_long",  # `detail` is the limit
    "night_full",  # `detail` is the limit
    "night_over",  # or there is no such night
    "night_table",  # a club night's table cannot be changed, paused or played at again
    "no_alerts",  # the host has no server for that way
    "no_days_off",  # `detail` is how many are left this year
    "no_free_seat",  # nor, for a spectator, a place to watch from
    "no_hints",  # the table allows none
    "no_profile",  # the sender is a guest
    "no_such_code",  # the link or return code is wrong, used or expired
    "no_such_game",  # there is none, or it is not the sender's
    "no_such_line",  # the host no longer has it, or the sender did not hear it
    "no_such_profile",
    "no_such_report",
    "no_such_restriction",
    "no_such_table",  # `detail` is the code
    "no_such_watcher",
    "not_at_a_table",
    "not_creator",
    "not_here",  # that person has gone
    "not_kept",  # the host is at a limit on stored players, so the settings are not saved
    "not_now",  # the intent makes no sense at this stage, or in this game
    "not_opener",  # of that night, nor an organiser
    "not_organiser",
    "not_rated",  # the host has no such rated result
    "not_seated",
    "not_your_turn",
    "on_probation",  # no device, alert or day off is changed from a device that has a `game_withheld`
    "nothing_to_take_back",  # the sender has played no turn, or it is too long ago
    "owner_only",  # an organiser may not do that to an organiser
    "paused",  # a pause or a ready check
    "private_table",  # it needs an invitation; `detail` is the name of who was followed
    "proposal_open",  # the players are being asked to call the game off
    "rated_seat",  # a rated player's seat is never given away
    "removed",  # the table's creator removed the sender
    "removed_from_night",
    "seat_asked",  # the creator is being asked; on a yes a TableView follows
    "seat_denied",  # a player said no
    "seat_in_use",  # its player is here, or is still being waited for
    "seat_request_open",  # someone else is asking
    "seat_unanswered",  # the request lapsed
    "second_hand",  # the sender has seen another hand in this game
    "slow_needs_profile",  # a guest cannot sit in a slow game
    "solo_only",
    "stale",  # the game, person, position or request that it names is not the present one, or it is a repeat
    "still_in_play",  # a record or review of an unfinished game
    "store_failed",  # the host's disk; in solo play `detail` says why
    "take_back_denied",  # a player said no
    "take_back_open",  # someone is asking already
    "take_back_unanswered",  # the request lapsed
    "text_empty",
    "too_few_players",  # to start the game
    "they_are_in_lobby",  # there is no table to follow them to; `detail` is their name
    "they_cannot_come",  # they are at this table, or cannot play its game; `detail` is their name
    "too_many_devices",  # `detail` is the limit
    "too_many_guesses",  # too many codes were wrong
    "too_many_mails",  # a limit on confirmation mails
    "too_many_nights",  # are open, in all or of the sender's
    "too_many_players",  # more people are seated than the new Setup has seats; `detail` is its seats
    "too_many_slow_games",  # `detail` is the limit
    "too_much_chat",
    "too_often",  # a limit on requests
    "unknown_game",  # the table's game, which is the `detail`, is not among a player's `games`
]
# What a game's rules, its clock or its referee may say besides.
MoveReason = Literal[
    "out_of_time",  # sent unasked: the turn clock ran out, and a bot finishes the turn
    "wrong_phase",  # another kind of move is due
    "no_such_row",
    "not_in_hand",
    "no_flock",  # too few cards of that species
    "no_such_beat",  # it is yet to come
    "no_such_pile",
    "frozen",  # the sender has just erred
    "no_such_seat",
    "over",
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
