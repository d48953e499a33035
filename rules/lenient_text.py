"""Files as people really save them: with a byte-order mark, CRLF, or names in another case."""

import codecs
from collections.abc import Container


def decode_text(data: bytes) -> str:
    """UTF-16, or UTF-8 in which any line may be in Windows' Western encoding. Lines end in LF."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif data[:4].count(0) == 2 and data[:2].count(0) == 1:
        text = data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    else:
        text = "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="backslashreplace")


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
