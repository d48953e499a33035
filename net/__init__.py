"""The table and the ways to reach it."""

import warnings

# asyncssh names ciphers that cryptography has deprecated, which no player or host can do anything about.
warnings.filterwarnings("ignore", module=r"asyncssh\.crypto\.")
