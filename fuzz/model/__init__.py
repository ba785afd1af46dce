"""Plain data, errors and files: the types that every layer shares.

A `Program` (programs.py) is run on a `Request` under `Limits`, which gives a `Run` (runs.py). A
judge looks at a solver's run on a `Case` (cases.py) and gives an `Outcome`, which may hold a
`Failure` (outcomes.py). Once that is confirmed and shrunk, it becomes a `Counterexample` in the
`Report` that the user sees (results.py).

These rules hold throughout:

- Nothing here imports another layer, starts a process or prints.
- Programs, cases and outcomes travel between processes, so they are immutable and can be pickled.
- Inputs and outputs are bytes, so that no encoding can change a verdict. They become text only in
  results.py, by `files.as_text`, which loses nothing.
- Times are in seconds and sizes in bytes, unless a name says otherwise.
- A solver's failure is a value. An exception (errors.py) means that something could not be judged.

Put a type here only if several layers need it. Add a field at the end and give it a default, since
the types that are made for every run are built by position, for speed. The API returns the types
of results.py, so their released fields must keep their names and meanings.
"""
