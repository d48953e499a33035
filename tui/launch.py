"""The ways to start the app."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from textual.driver import Driver

from cardtable.net.link import Link
from cardtable.net.protocol.intents import SaveSettings, Setup
from cardtable.rules.record import Record
from cardtable.tui.app import CardTableApp
from cardtable.tui.games import kit
from cardtable.tui.look import DEFAULT_THEME
from cardtable.tui.pages.lobby import LobbyPage
from cardtable.tui.pages.title import TitlePage
from cardtable.tui.prefs.profile import HostShelf, Profile
from cardtable.tui.prefs.settings import Settings
from cardtable.tui.session import Session


def solo_app(
    link: Link,
    profile: Profile,
    data_folder: Path,
    presets: Mapping[str, Setup],
    *,
    game: str | None = None,
    find_hosts: bool = False,
    env: Mapping[str, str] = os.environ,
) -> CardTableApp:
    """A `game` starts at once, from its preset."""

    def opening(app: CardTableApp) -> None:
        title = app.pages[0]
        assert isinstance(title, TitlePage)
        if find_hosts:
            title.find_hosts()
        elif game:
            title.play(game)
        else:
            title.offer_lessons()

    first = partial(TitlePage, presets)
    return CardTableApp(first, profile, env, Session(link, "solo"), opening=opening, data_folder=data_folder)


def lan_app(link: Link, profile: Profile, env: Mapping[str, str] = os.environ) -> CardTableApp:
    return CardTableApp(LobbyPage, profile, env, Session(link, "lan"), opening=_greet)


def visitor_app(
    link: Link,
    env: Mapping[str, str],
    *,
    theme: str | None,
    lang: str | None,
    driver_class: type[Driver] | None,
) -> CardTableApp:
    """For an ssh visitor. The host's `theme` and `lang` hold only where the visitor has no wish."""
    shelf = HostShelf(link.welcome.settings, lambda text: link.send(SaveSettings(text)))
    profile = Profile(shelf, defaults=Settings(theme=theme or DEFAULT_THEME))
    session = Session(link, "ssh")
    return CardTableApp(
        LobbyPage,
        profile,
        env,
        session,
        opening=_greet,
        usual_language=lang or "en",
        driver_class=driver_class,
    )


def replay_app(record: Record, profile: Profile, env: Mapping[str, str] = os.environ) -> CardTableApp:
    from cardtable.tui.play.replay import ReplayFeed

    return CardTableApp(lambda: kit(record.game).page(ReplayFeed(record)), profile, env)


def _greet(app: CardTableApp) -> None:
    lobby = app.pages[0]
    assert isinstance(lobby, LobbyPage)
    lobby.greet()
