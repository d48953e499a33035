"""The servers in the file of `--alerts`, reached through Apprise. Only a host with that flag imports this."""

import asyncio
import hashlib
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat

from cardtable.net.club.alert import Alert
from cardtable.net.host import HostError
from cardtable.net.text_files import read_text

MOST_CHARS = 64 << 10
PATIENCE_SECONDS = 60  # for a server that answers too slowly for a socket to time out
_WAYS = {"mailto": "mail", "mailtos": "mail", "ntfy": "ntfy", "ntfys": "ntfy"}
_FIXED = {
    "mail": {"format": "text"},
    # With no mode, Apprise takes a server's bare name for a topic at ntfy.sh.
    "ntfy": {"format": "text", "mode": "private", "image": "no"},
}
_SAMPLE_TARGETS = {"mail": "player@example.org", "ntfy": "topic"}
# Each chat has its own syntax for a mention, and all begin with one of these.
_NO_MENTIONS = str.maketrans("@<>", "＠＜＞")

log = logging.getLogger("cardtable")

Words = Callable[[Alert], tuple[str, str]]  # its title and its body


class AppriseServers:
    def __init__(self, path: Path, words: Words) -> None:
        """Raises HostError, which names the line at fault and never quotes it: it may hold a password."""
        logging.getLogger("apprise").disabled = True
        self._words = words
        self._asset = AppriseAsset(
            app_id="cardtable", app_desc="cardtable", image_url_mask="", image_url_logo=""
        )
        self._urls: dict[str, str] = {}  # by way
        try:
            lines = read_text(path, MOST_CHARS).splitlines()
        except OSError as error:
            raise HostError(f"cannot read the alerts file {path}: {error.strerror}") from None
        for number, line in enumerate(map(str.strip, lines), 1):
            try:
                if line and not line.startswith("#"):
                    self._add(line)
            except ValueError as error:
                raise HostError(f"{path}, line {number}: {error}") from None
        if not self._urls:
            raise HostError(f"the alerts file {path} names no server; give an Apprise URL on each line")
        self.ways = [way for way in _FIXED if way in self._urls]
        self.channels = [way for way in self._urls if way not in _FIXED]

    def topic_url(self, topic: str) -> str:
        server = urlsplit(self._urls["ntfy"])
        return (
            f"{'https' if server.scheme == 'ntfys' else 'http'}://{server.netloc.rpartition('@')[2]}/{topic}"
        )

    async def send(self, way: str, target: str, alert: Alert) -> bool:
        title, body = self._words(alert)
        if way in self.channels:
            title, body = title.translate(_NO_MENTIONS), body.translate(_NO_MENTIONS)
        loop = asyncio.get_running_loop()
        taken: asyncio.Future[bool] = loop.create_future()

        def work() -> None:
            sent = False
            try:
                service = self._service(way, target)
                sent = bool(service and service.notify(body=body, title=title, body_format=NotifyFormat.TEXT))
            except Exception as error:  # its words may hold the URL
                log.error("a fault in sending an alert by %s: %s", way, type(error).__name__)
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(lambda: None if taken.done() else taken.set_result(sent))

        threading.Thread(target=work, name="alert", daemon=True).start()  # so no server holds up a stop
        with suppress(TimeoutError):
            return await asyncio.wait_for(taken, PATIENCE_SECONDS)
        return False

    def _add(self, url: str) -> None:
        scheme, separator, rest = url.partition("://")
        url = scheme.lower() + separator + rest
        way = _way_of(url) or f"channel {hashlib.sha256(url.encode()).hexdigest()[:8]}"
        if way in _FIXED and way in self._urls:
            raise ValueError(f"it is a second {way} server; to make it a channel, name its recipient")
        self._urls[way] = url
        if not self._service(way, _SAMPLE_TARGETS.get(way, "")):
            advice = " A mail server needs a sender, as in mailtos://USER:PASSWORD@HOST?from=club@example.org"
            raise ValueError(f"Apprise cannot use this URL.{advice * (way == 'mail')}".removesuffix("."))

    def _service(self, way: str, target: str) -> NotifyBase | None:
        url = self._urls[way]
        if way in _FIXED:
            server, _, query = url.partition("?")
            own = [
                pair
                for pair in query.split("&")
                if pair and pair.partition("=")[0].lower() not in _FIXED[way]
            ]
            url = f"{server}?{'&'.join([*own, urlencode(_FIXED[way] | {'to': target}, quote_via=quote)])}"
        return Apprise.instantiate(url, asset=self._asset)


def _way_of(url: str) -> str | None:
    """None for a channel: another kind of service, or a URL that names its recipient."""
    try:
        parts = urlsplit(url)
        is_server = parts.port or "." in (parts.hostname or "") or parts.hostname == "localhost"
    except ValueError:
        raise ValueError("it is not a URL; write any @, / or # in a password as %40, %2F or %23") from None
    keys = {key.lower() for key, _ in parse_qsl(parts.query)}
    if (
        parts.path.strip("/")
        or keys & {"to", "cc", "bcc"}
        or (parts.scheme.startswith("ntfy") and not is_server)
    ):
        return None
    return _WAYS.get(parts.scheme)
