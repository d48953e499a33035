"""How a game's definition reaches a worker process, wherever it was registered from."""

import sys
from functools import cached_property
from importlib import import_module
from typing import Any


class PickledByName:
    """Travels as a class does, by its module and its name there, so it may hold lambdas."""

    def __reduce_ex__(self, protocol: Any) -> Any:
        return (_find, self._home) if self._home else super().__reduce_ex__(protocol)

    @cached_property
    def _home(self) -> tuple[str, str] | None:
        # Modules are listed as they finish loading, so the first to hold it is the one that made it.
        for module in sorted(sys.modules.copy(), key=lambda name: name == "__main__"):
            for name, value in list(getattr(sys.modules.get(module), "__dict__", {}).items()):
                if value is self:
                    return module, name
        return None


def _find(module: str, name: str) -> object:
    return getattr(import_module(module), name)
