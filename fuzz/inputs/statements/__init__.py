"""Statements: from a whole problem statement to a spec."""
