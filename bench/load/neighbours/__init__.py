"""Honest tables, timed while another visitor abuses their host."""
