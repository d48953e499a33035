"""Finding a table, and what can be asked of the host from anywhere."""

from cardtable.net.protocol import intents
from cardtable.rules import GAMES
from tests.simulator.steps.step import any_session, at_table, in_lobby, online, step


def a_game(mix, chance):
    return "gobbit" if chance.random() < mix.gobbit_share else "cubirds"


def a_setup(mix, chance):
    game, pick = a_game(mix, chance), chance.choice
    seats = pick([*GAMES[game].seats, 2, 2, 3, 3, 4])
    racing = game == "gobbit"
    return intents.Setup(
        game,
        seats,
        {"target": pick([1, 1, 1, 3]), "expert": pick([False, True])}
        if racing
        else {"lay": pick(["one", "all"])},
        bots=pick([1, seats - 1]) if mix.place == "solo" or chance.random() < mix.bots_share else 0,
        level=pick(["easy", "normal", "hard"]),
        private=chance.random() < 0.25,
        hints=chance.random() < 0.3,
        turn_seconds=pick([0, 0, 5, 30]),
        pace=pick(["fast", "fast", "normal", "slow"]),
        rated=chance.random() < 0.7,
        turn_days=pick([1, 1, 3]) if not racing and chance.random() < mix.slow_share else 0,
        rung=pick([None, None, 2]),
        auto=chance.random() < 0.3,
        listening=chance.random() < 0.1,
    )


def a_game_id(window, chance):
    """One of their own, or else of anyone's."""
    session = window.session
    own = [game.id for game in (*session.slow_games, *(session.past_games or ()))]
    seen = [view.game_id for view in chance.choice([window, *window.world.windows]).notes.views[-60:]]
    return chance.choice(own if own and chance.random() < 0.6 else seen or ["none"])


def _tables_of_others(window):
    return [other.table for other in window.world.windows if other.table]


@step(3, in_lobby, steady=True)
def open_table(window, chance):
    """Most would rather join their friends."""
    if _tables_of_others(window) and chance.random() < 0.8:
        join_friend(window, chance)
    else:
        window.session.open_table(a_setup(window.world.mix, chance))


@step(3, lambda window: in_lobby(window) and _tables_of_others(window), steady=True)
def join_friend(window, chance):
    window.session.enter_code(chance.choice(_tables_of_others(window)).code, watch=chance.random() < 0.15)


@step(0.5, in_lobby)
def quick_play(window, chance):
    window.session.quick_play(a_game(window.world.mix, chance))


@step(1, lambda window: in_lobby(window) and window.notes.views)
def enter_old_code(window, chance):
    view = chance.choice(window.notes.views[-40:])
    window.session.enter_code(chance.choice([view.code, view.rejoin_code or "NOSUCH"]))


@step(0.1, in_lobby)
def borrow_rejoin_code(window, chance):
    table = any_session(window, chance).table
    window.session.enter_code((table and table.rejoin_code) or "??")


@step(1, in_lobby)
def resume(window, chance):
    window.session.resume(a_game_id(window, chance))


@step(1, lambda window: online(window) and window.session.next_slow_game)
def next_slow_game(window, chance):
    window.session.go_to_slow_game(window.session.next_slow_game)


@step(0.1, online)
def open_bad_table(window, chance):
    game = chance.choice([*GAMES, "go"])
    window.session.open_table(intents.Setup(game, chance.randint(-1, 9), bots=chance.randint(-1, 3)))


@step(0.5, in_lobby)
def play_daily(window, chance):
    window.session.club.ask(intents.PlayDaily("fast"))


@step(0.2, online)
def ask_daily(window, chance):
    window.session.club.ask(intents.AskDaily())


# Company


@step(0.3, at_table)
def invite(window, chance):
    window.session.club.invite(any_session(window, chance).welcome.speaker)


@step(0.5, lambda window: online(window) and window.session.club.invitations)
def accept_invitation(window, chance):
    window.session.club.accept(window.session.club.invitations[-1])


@step(0.3, lambda window: online(window) and window.session.club.invitations)
def decline_invitation(window, chance):
    window.session.club.decline(window.session.club.invitations[-1])


@step(0.6, in_lobby)
def follow(window, chance):
    window.session.club.follow(any_session(window, chance).welcome.speaker)


@step(0.2, online)
def say_in_lobby(window, chance):
    window.session.club.say("hello")


@step(0.1, online)
def mute(window, chance):
    other = any_session(window, chance)
    window.session.mute(other.welcome.speaker, other.name, chance.random() < 0.6)


# Pages and past games


@step(0.5, online)
def look_up(window, chance):
    session, other = window.session, any_session(window, chance)
    chance.choice(
        [
            session.ask_past_games,
            session.ask_past_games,
            session.club.ask_people,
            lambda: session.club.ask_ladder(
                chance.choice(list(GAMES)), chance.choice([None, "month", "year"])
            ),
            lambda: session.club.ask_profile(chance.choice(["", other.welcome.speaker])),
            lambda: session.act(intents.Pong(0)),
        ]
    )()


@step(0.3, online)
def ask_record(window, chance):
    window.session.ask_record(a_game_id(window, chance))


@step(0.05, online)
def ask_review(window, chance):
    window.session.ask_review(a_game_id(window, chance))


@step(0.6, online)
def begin_practice(window, chance):
    if chance.random() < 0.3:
        window.session.coaching.ask_puzzle("cubirds")
    else:
        window.session.coaching.try_again(a_game_id(window, chance), chance.randrange(6))


@step(12, lambda window: online(window) and window.session.coaching.practice)
def practise(window, chance):
    coaching, luck = window.session.coaching, chance.random()
    position = coaching.unseen[-1] if coaching.unseen else None
    if luck > 0.8 and window.device.door != "solo":
        window.lose_line(silently=luck > 0.9)
        window.connect()
        return
    if not position or luck < 0.2 or not position.view.legal_moves():
        coaching.end()
    elif luck < 0.4:
        coaching.ask_hint(position.number)
    else:
        coaching.play(position.number, chance.choice(position.view.legal_moves()))
