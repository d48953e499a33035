"""The patches of Textual, for which its version is pinned. Each has a measurement or a test."""
