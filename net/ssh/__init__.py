"""The SSH door: each visitor's app runs in a child process, which speaks the ordinary protocol."""

import warnings

# asyncssh names ciphers that cryptography has deprecated, which whoever runs a host can do nothing about.
warnings.filterwarnings("ignore", module=r"asyncssh\.crypto\.")
