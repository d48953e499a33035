"""`--authorized-keys`: the keys and certificates that sshd would let log in, given the same file."""
