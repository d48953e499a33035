"""The words for the codes that a host sends, and for mistakes in a player's files."""

from cardtable.net.protocol import VERSION
from cardtable.net.text import plain
from cardtable.tui.words import _
from cardtable.tui.words.lobby import time_in_words


def refusal(reason: str, detail: str = "") -> str:
    if reason == "muted" and (time := _time_in(detail)):
        return _("An organiser has muted you, for another {time}.").format(time=time)
    sentences = {
        "bad_email": _("That is not an email address. Give just one, such as ann@example.org."),
        "on_probation": _("This device can do that only once your game with the organiser is over."),
        "game_withheld": _("An organiser's code cannot open a game that they sit in. Your rejoin code can."),
        "muted": _("An organiser has muted you."),
        "night_full": _("That night is full: it takes {detail} players."),
        "night_over": _("That night is over."),
        "night_table": _("A club night's table cannot be changed."),
        "not_opener": _("Only whoever opened the night, or an organiser, can do that."),
        "removed_from_night": _("You were removed from this night. You can still watch."),
        "too_many_nights": _("Too many nights are open. Join one, or wait until one ends."),
        "no_alerts": _("This host sends no such alerts."),
        "no_days_off": _("Days off left this year: {detail}."),
        "no_such_line": _("The host no longer has that line."),
        "no_such_report": _("There is no such report. It may have been closed."),
        "no_such_restriction": _("That has ended already."),
        "not_organiser": _("Only an organiser can do that."),
        "not_rated": _("There is no such rated result. It may have been struck."),
        "owner_only": _("Only the host's owner can do that to an organiser."),
        "text_empty": _("There is nothing to say: type some words."),
        "too_many_mails": _("Too many codes have been mailed. Use the last one, or try again in a few days."),
        "already_linked": _("This device is already linked to that profile."),
        "at_a_table": _("You are already at a table."),
        "bad_setup": _("The host cannot open such a table ({detail})."),
        "bot_cannot_play": _("{detail} does not play that game. Free its seat first."),
        "busy": _("One moment: the host is still working on your last request."),
        "call_off_denied": _("The others would rather play on."),
        "call_off_unanswered": _("The others did not answer, so the game goes on."),
        "chat_too_long": _("A message can have at most {detail} characters."),
        "coach_failed": _("The coach could not answer. Try again."),
        "conceded": _("You have conceded: a bot plays your seat."),
        "daily_alone": _("The deal of the day is played alone: nobody else may see it."),
        "daily_tried": _("You have had today's try. Tomorrow brings a new deal."),
        "damaged_game": _("That saved game is damaged: {detail}"),
        "fault": _("The host ran into a fault. Your games are saved."),
        "frozen": _("Your hands are frozen after your error."),
        "game_too_long": _("This game is past the host's limit of {detail} moves."),
        "host_has_no_room": _("This host already has its limit of {detail} tables."),
        "in_play_elsewhere": _("That game is open in another window."),
        "last_device": _("This is the profile's only device. Delete the profile instead."),
        "malformed": _("The host did not understand: {detail}"),
        "name_empty": _("A name needs at least one visible character."),
        "name_is_code": _("That is a code. Give a name here, and the code in the lobby."),
        "name_taken": _("Someone else goes by {detail} here."),
        "name_too_long": _("A name can have at most {detail} characters."),
        "no_flock": _("You hold too few of those for a flock."),
        "invitation_withdrawn": _("That invitation no longer stands."),
        "no_free_seat": _("There is no free seat at this table."),
        "no_hints": _("This table does not allow hints."),
        "no_profile": _("You are a guest here. Claim a profile first."),
        "no_such_beat": _("That slap was for cards that are not on the table."),
        "no_such_code": _("That code is wrong, already used or expired."),
        "no_such_game": _("That game cannot be found."),
        "no_such_pile": _("There is no such pile."),
        "no_such_profile": _("That profile cannot be found."),
        "no_such_row": _("There is no such row."),
        "no_such_seat": _("There is no such pile."),
        "no_such_table": _("No table or seat has the code {detail}."),
        "no_such_watcher": _("That person is no longer watching."),
        "not_at_a_table": _("You are not at a table."),
        "not_creator": _("Only the table's creator can do that."),
        "not_here": _("That person has left."),
        "not_in_hand": _("You hold none of those."),
        "not_kept": _("This host can store no more: your name and settings last until you leave."),
        "not_now": _("You cannot do that now."),
        "not_seated": _("You are watching, not playing."),
        "not_your_turn": _("It is not your turn."),
        "nothing_to_take_back": _("You have no move to take back."),
        "out_of_time": _("Time is up: a bot finishes your turn."),
        "over": _("The game is over."),
        "paused": _("The game is paused, or is waiting for its players."),
        "private_table": _("{detail} is at a private table. Ask for an invitation."),
        "proposal_open": _("Someone is already asking to call the game off."),
        "rated_seat": _("A rated player's seat is kept for them until the game ends."),
        "removed": _("The table's creator removed you from it."),
        "seat_asked": _("Someone at your address was removed there. The creator is being asked."),
        "seat_denied": _("The players would rather go on as they are."),
        "seat_in_use": _("That seat's player is here, or may yet come back."),
        "seat_request_open": _("Someone is already asking for a seat. Wait for the answer."),
        "seat_unanswered": _("The players did not answer, so the seat stays as it is."),
        "second_hand": _("You have already seen another hand in this game."),
        "slow_needs_profile": _("A slow game must know you when you return. Claim a profile first."),
        "solo_only": _("That works only in solo play."),
        "stale": _("The table has moved on. Look again."),
        "still_in_play": _("That game is still in play."),
        "store_failed": _("Saving failed. {detail}"),
        "take_back_denied": _("The others would rather the move stood."),
        "take_back_open": _("Someone is already asking to take a move back."),
        "take_back_unanswered": _("The others did not answer, so the move stands."),
        "they_are_in_lobby": _("{detail} is in the lobby, not at a table."),
        "they_cannot_come": _("{detail} is here already, or cannot play this game."),
        "too_few_players": _("A game needs at least two players."),
        "too_many_devices": _("A profile can have at most {detail} devices."),
        "too_many_guesses": _("Too many wrong guesses. Try again in a minute."),
        "too_many_players": _("More people are seated than {detail} seats can hold."),
        "too_many_slow_games": _("You already have your limit of {detail} slow games."),
        "too_much_chat": _("Not so fast: wait a moment between messages."),
        "too_often": _("Not so fast: wait a moment, then try again."),
        "unknown_game": _("That table plays a game that this app does not have ({detail})."),
        "wrong_phase": _("You cannot do that now."),
    }
    return sentences.get(reason, _("You cannot do that now.")).format(detail=plain(detail)).strip()


def _time_in(detail: str) -> str:
    return time_in_words(int(detail)) if detail.isdecimal() and len(detail) < 12 else ""


def farewell(reason: str, detail: str = "", address: str = "") -> str:
    """Why a link ended, or could not be made."""
    if reason == "bad_address" and address.lower().startswith(("http://", "https://")):
        return _("{address} is for a browser. To join, write HOST, HOST:PORT or ssh://HOST:PORT.").format(
            address=plain(address)
        )
    if reason == "version":
        return _version_advice(detail)
    if reason == "changed_key":
        fingerprint, name, file = detail.split(" ", 2)
        return _(
            "The host's key has changed, so nothing was sent: someone may be posing as the host. It is now"
            " {fingerprint}. If its owner confirms that, delete the line for {name} in {file}."
        ).format(fingerprint=fingerprint, name=name, file=file)
    if reason == "cleartext":
        return _(
            "This host takes only encrypted connections from where you are, so no secret was sent."
            " Use this address instead: {address}"
        ).format(address=plain(detail) if detail.startswith("ssh://") else "ssh://HOST")
    if reason == "banned" and (time := _time_in(detail)):
        return _("You are banned from this host.") + " " + _("It ends in {time}.").format(time=time)
    if reason == "not_utf8":
        return mistake(detail, "", reason, "")
    sentences = {
        "address_banned": _(
            "This host keeps out your address, which others may share. Come from another network."
        ),
        "no_guests": _("Guests cannot come in from your address. Come with an SSH key, or in a browser."),
        "address_full": _("The host has too many connections from your address."),
        "bad_address": _("{address} is not an address. Write HOST, HOST:PORT or ssh://HOST:PORT."),
        "banned": _("You are banned from this host."),
        "fault": _("The host ran into a fault. Your games are saved."),
        "host_full": _("The host is full. Try again later."),
        "idle": _("You were disconnected after a long time without a key press."),
        "lost": _("The link to the host was lost. Your seat is kept."),
        "malformed": _("The host could not read what this app sent."),
        "no_bots": _("This host does not take visiting bots."),
        "no_greeting": _("The host waited too long for a greeting."),
        "no_host": _("No cardtable host answers at {address}."),
        "no_ssh_join": _("That host runs an older cardtable, or none. Ask its owner to update."),
        "not_an_ssh_host": _("Something answers at {address}, but it is not cardtable's SSH port."),
        "not_a_host": _("Something answers at {address}, but it is not cardtable's LAN port."),
        "password": _("This host is private, and the password was missing or wrong."),
        "removed": _("The host removed you."),
        "stopping": _("The host is stopping. Your game is saved, and your seat is kept."),
        "too_fast": _("You sent more than the host allows in a second."),
        "too_many_guesses": _("Too many wrong guesses. Try again in a minute."),
        "unlinked": _("This host is private, and admits only a browser that a member has linked."),
        "unlisted_key": _("This host is private, and none of your SSH keys is on its list."),
    }
    return sentences.get(reason, _("The host ended the connection.")).format(address=plain(address))


def _version_advice(hosts_version: str) -> str:
    if hosts_version.isdecimal() and len(hosts_version) < 10 and int(hosts_version) < VERSION:
        advice = _(
            "The host runs an older cardtable (protocol {theirs}, not {ours}). Ask its owner to update."
        )
    else:
        advice = _("The host runs a newer cardtable (protocol {theirs}, not {ours}). Update yours.")
    return advice.format(theirs=plain(hosts_version), ours=VERSION)


def departure(reason: str) -> str:
    """Why the player is no longer at their table. Nothing, if they left it themselves."""
    return {
        "left": "",
        "night": "",
        "removed": refusal("removed"),
        "moved": _("Your seat moved to your other window."),
        "closed": _("The table was put away."),
        "conflict": refusal("in_play_elsewhere"),
        "fault": _("The table ran into a fault. The game is saved."),
    }.get(reason, _("You are no longer at the table."))


def mistake(file: str, key: str, problem: str, detail: str, line: int = 0, text: str = "") -> str:
    """In a settings file or a theme."""
    sentence = {
        "missing": _("there is no such theme; choose from {detail}"),
        "unreadable": _("it cannot be read: {detail}"),
        "not_utf8": _("it is not UTF-8 text; save it as UTF-8"),
        "unwritable": _("it cannot be saved: {detail}"),
        "too_large": _("it is larger than {detail} bytes"),
        "syntax": _('this line cannot be read; write it as key = "value"'),
        "repeated": _("line {detail} has already set this"),
        "unknown_key": _("unknown key; did you mean {detail}?") if detail else _("unknown key"),
        "bad_value": _("this value will not do; try {detail}"),
        "key_in_use": _("that key is already used for {detail}"),
    }[problem].format(detail=detail)
    if line:
        key = _("line {number} ({text})").format(number=line, text=text)
    return plain(f"{file}: {key}: {sentence}" if key else f"{file}: {sentence}")
