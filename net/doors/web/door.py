"""The web door: what it serves, and the connections that it has."""

from cardtable.net.doors.child.visits import Visits
from cardtable.net.doors.stamped_socket import StampedSocket
from cardtable.net.doors.web.caller import Caller
from cardtable.net.doors.web.files import Files, refusal_page
from cardtable.net.doors.web.site import Site
from cardtable.net.doors.web.tls import ACCESS_DENIED, Certificate
from cardtable.net.host.addresses import origin
from cardtable.net.link import Door
from cardtable.net.protocol.messages import Farewell


class WebDoor:
    name: Door = "web"

    def __init__(self, visits: Visits, site: Site, certificate: Certificate | None) -> None:
        self._visits = visits
        self._site = site
        self._certificate = certificate
        self._files = Files()
        self._callers: set[Caller] = set()

    def address_of(self, ip: str) -> str | None:
        return None if self._site.is_proxy(ip) else origin(ip)

    def protocol_for(self, sock: StampedSocket, ip: str) -> Caller:
        tls = self._certificate.new_layer() if self._certificate else None
        caller = Caller(self._visits, self._site, self._files, sock, ip, tls, self._callers.remove)
        self._callers.add(caller)
        return caller

    def refusal(self, reason: Farewell) -> bytes:
        return ACCESS_DENIED if self._certificate else refusal_page(reason).serialize()

    def refuse_those_waiting(self, reason: Farewell) -> None:
        """Those who have no app, and so are unknown to the lobby."""
        for caller in self._callers:
            if not caller.has_app:
                caller.hang_up(reason)
