"""TOML as players write it. It is read a line at a time, so that a mistake costs only its own line."""
