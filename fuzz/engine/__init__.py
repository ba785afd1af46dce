"""The path that carries all work: case source, run, judge, shrink, record. It prints nothing."""
