"""Plain mode: a client that only appends lines, for screen readers and pipes. It needs no Textual."""
