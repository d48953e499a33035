"""Files as people really save them: with a byte-order mark, CRLF, or names in another case."""

import codecs
from collections.abc import Container


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 with its mark, or else Windows' Western encoding; lines end in LF."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def fold_case(value: object, keep: Container[str] = ()) -> object:
    """Every key and word in lower case, except the values under the keys in `keep`."""
    if isinstance(value, str):
        return value.strip().lower()
    if isinstance(value, list):
        return [fold_case(item, keep) for item in value]
    if isinstance(value, dict):
        items = ((str(key).strip().lower(), item) for key, item in value.items())
        return {key: item if key in keep else fold_case(item, keep) for key, item in items}
    return value
