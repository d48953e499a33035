"""Joins a script and the modules that it imports into one, since each file costs a browser two round trips.

It reads only the forms that the page uses: `import { a, b } from "./file.js";` on one line, and `export`
before a `const`, a `function` or a `class`. No two modules may export the same name.
"""

import re
from graphlib import TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^import \{ \w+(?:, \w+)* \} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export|await)\b.*", re.MULTILINE)


def joined(script: Path) -> str:
    """One module, which exports all that its parts do. Raises ValueError at a form that it cannot read."""
    sources: dict[str, str] = {}
    wanted = [script.name]
    for name in wanted:
        if name not in sources:
            sources[name] = script.with_name(name).read_text(encoding="utf-8")
            wanted += _IMPORT.findall(sources[name])
    order = TopologicalSorter({name: _IMPORT.findall(source) for name, source in sources.items()})
    return "".join(_enclosed(name, sources[name]) for name in order.static_order())


def _enclosed(name: str, source: str) -> str:
    """In a function, so that what it does not export stays its own."""
    exports, body = ", ".join(_EXPORT.findall(source)), _EXPORT.sub("", _IMPORT.sub("", source))
    if other := _OTHER_FORM.search(body):
        raise ValueError(f"{name} cannot be joined to the other modules: {other[0]}")
    return f"// {name}\nexport const {{ {exports} }} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n"
