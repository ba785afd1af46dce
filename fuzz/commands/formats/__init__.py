"""Lay out a test set as a judge takes it: Luogu, Hydro or Kattis.

Each layout is a module with `write(export)`. The `Export` holds the judged tests, the limits and
the groups' points, and `write` adds the layout's files to `export.files`.

Invariants:

- A layout writes nothing to disk. `engine/test_set_writer.py` does that, all or nothing.
- What the judge cannot do as duipai did, such as run a Python checker, gets a warning. Otherwise it
  would give other verdicts than those that the user has seen.
- The configuration file is added last, since it ends with a listing of the files before it.
  `--force` tells our files from the user's by that listing.

To add a judge, write such a module, and add its name to the choices of `--format`.
"""
