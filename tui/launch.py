"""The ways to start the app."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from textual.driver import Driver

from cardtable.net.client import Session
from cardtable.net.client.daily_tries import DailyTries
from cardtable.net.link import Link
from cardtable.net.protocol.intents import Setup
from cardtable.rules.record import Record
from cardtable.themes import DEFAULT_THEME
from cardtable.tui.app import CardTableApp
from cardtable.tui.prefs.profile import Profile, SettingsOnHost
from cardtable.tui.prefs.settings import Settings
from cardtable.tui.screens import routes
from cardtable.tui.screens.home.title import TitleScreen
from cardtable.tui.screens.page import Page


def solo_app(
    link: Link,
    profile: Profile,
    data_folder: Path,
    presets: Mapping[str, Setup],
    *,
    game: str | None = None,
    find_hosts: bool = False,
    drill: routes.OpenDrill | None = None,
    daily: bool = False,
    env: Mapping[str, str] = os.environ,
) -> CardTableApp:
    """A `game` starts at once, from its preset, and so does the `daily` deal."""

    def opening(app: CardTableApp) -> None:
        if find_hosts:
            app.post_message(routes.OpenHosts())
        elif drill:
            app.post_message(drill)
        elif daily and isinstance(title := app.screen_stack[0], TitleScreen):
            title.call_later(title.action_daily)
        elif game:
            app.post_message(routes.OpenNewTable(game))

    session = Session(link, "solo")
    tries = DailyTries(session, data_folder)
    first = partial(TitleScreen, session, presets, tries, asking=bool(presets) and not game)
    return CardTableApp(first, profile, env, session, opening=opening, data_folder=data_folder)


def lan_app(link: Link, profile: Profile, env: Mapping[str, str] = os.environ) -> CardTableApp:
    session = Session(link, "lan")
    return CardTableApp(partial(_lobby, session), profile, env, session, opening=CardTableApp.greet)


def visitor_app(
    link: Link,
    env: Mapping[str, str],
    *,
    theme: str | None,
    lang: str | None,
    driver_class: type[Driver] | None,
    kind: type[CardTableApp] = CardTableApp,
) -> CardTableApp:
    """It runs at the host, whose `theme` and `lang` hold only where the visitor has no wish."""
    session = Session(link, kind.DOOR)
    storage = SettingsOnHost(link.welcome.settings, session.change_settings)
    return kind(
        partial(_lobby, session),
        Profile(storage, defaults=Settings(theme=theme or DEFAULT_THEME)),
        env,
        session,
        opening=CardTableApp.greet,
        usual_language=lang or "en",
        driver_class=driver_class,
    )


def replay_app(record: Record, profile: Profile, env: Mapping[str, str] = os.environ) -> CardTableApp:
    from cardtable.tui.screens.table.replay import ReplayScreen

    return CardTableApp(partial(ReplayScreen, record), profile, env)


def _lobby(session: Session) -> Page:
    from cardtable.tui.screens.home.lobby import LobbyScreen

    return LobbyScreen(session)
