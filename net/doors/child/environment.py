"""What a visitor's child may know of their environment: their terminal, language and time zone."""

import re
from collections.abc import Mapping

_WORD = re.compile(r"[\w.:@+-]{1,64}", re.ASCII)
# A zone's name or a POSIX rule. The C library opens it as a file, so it may not leave the folder of zones.
_TIME_ZONE = re.compile(r"(?!.*\.\.):?[A-Za-z<][\w<>,./:+-]{0,63}", re.ASCII)
_WORDS = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES")
_FORMS = dict.fromkeys(_WORDS, _WORD) | {"TZ": _TIME_ZONE}


def visitor_env(sent: Mapping[str, str]) -> dict[str, str]:
    kept = {name: sent[name] for name, form in _FORMS.items() if form.fullmatch(sent.get(name, ""))}
    return {"TERM": "unknown"} | kept
