"""The rows of the host's benchmark."""
