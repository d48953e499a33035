"""`python -m tests.third_game` is `cardtable` with Pairs."""

import sys

from cardtable.cli import main
from tests.third_game import registered

if __name__ == "__main__":
    with registered():
        sys.exit(main())
