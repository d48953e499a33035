"""The SSH door."""

import warnings

# asyncssh names ciphers that cryptography has deprecated, which whoever runs a host can do nothing about.
warnings.filterwarnings("ignore", module=r"asyncssh\.crypto\.")
