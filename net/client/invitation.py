"""What a friend needs to reach a host, or one of its tables: a command, a link and its QR code."""

import re

MAX_URL_CHARS = 90  # with a table's code, its QR code is then 37 modules wide at most
_HOST = r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9][a-z0-9_.-]*))(?::(?P<port>[0-9]{1,5}))?"
# A stranger's host may send these, and its player paste them into a shell.
SSH_URL = re.compile(rf"ssh://{_HOST}")
WEB_URL = re.compile(rf"https?://{_HOST}/(?:[\w.~%-]+/)*", re.ASCII)


def authority(host: str, port: int | None = None) -> str:
    return (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")


def ssh_command(ssh_url: str, code: str = "") -> str:
    """Empty if the address is not one."""
    if not (parts := SSH_URL.fullmatch(ssh_url)):
        return ""
    port = f" -p {parts['port']}" if parts["port"] not in (None, "22") else ""
    return f"ssh{' -t' * bool(code)}{port} play@{parts['v6'] or parts['name']} {code}".rstrip()


def link(web_url: str, code: str = "") -> str:
    """Empty if the address is not one. A fragment is sent to no server, and so reaches no proxy's log."""
    if len(web_url) > MAX_URL_CHARS or not WEB_URL.fullmatch(web_url):
        return ""
    return f"{web_url}#{code}" if code else web_url


def qr_modules(text: str, border: int) -> list[list[bool]]:
    """True is dark."""
    import segno

    code = segno.make_qr(text, error="L")
    return [[bool(module) for module in row] for row in code.matrix_iter(border=border)]


def in_half_blocks(modules: list[list[bool]]) -> list[str]:
    """To be drawn in white on black. Each line holds two rows."""
    rows = [*modules, [False] * len(modules)]
    return [
        "".join("█▄▀ "[top + 2 * bottom] for top, bottom in zip(*rows[y : y + 2], strict=True))
        for y in range(0, len(modules), 2)
    ]
