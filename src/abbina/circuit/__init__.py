"""Circuits: the results of several events, added up for each person. See docs/circuits.md."""
