"""Decide what a run deserves: first by its limits, then by its output."""
