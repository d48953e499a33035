"""The link codes that are out, one for each profile. They last only as long as this host."""

from cardtable.net.clock import Clock, Timer
from cardtable.net.club.codes import LINK_CODE_CHARS, random_code


class LinkCodes:
    def __init__(self, seconds: float, clock: Clock) -> None:
        self._seconds = seconds
        self._clock = clock
        self._profiles: dict[str, str] = {}  # by code
        self._offers: dict[str, tuple[str, Timer]] = {}  # by profile, its code and that code's end

    def issue(self, profile: str) -> str:
        self.withdraw(profile)
        code = random_code(LINK_CODE_CHARS)
        self._profiles[code] = profile
        self._offers[profile] = code, self._clock.call_later(self._seconds, lambda: self.withdraw(profile))
        return code

    def withdraw(self, profile: str) -> None:
        if profile in self._offers:
            code, expiry = self._offers.pop(profile)
            expiry.cancel()
            del self._profiles[code]

    def profile_of(self, code: str) -> str | None:
        return self._profiles.get(code)
