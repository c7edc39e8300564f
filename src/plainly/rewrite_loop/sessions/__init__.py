"""Referee mode: an agent writes, and a named session holds the state between its commands."""
