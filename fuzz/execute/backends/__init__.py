"""The ways of running a built program. Each is a subclass of `Runner`.

- server.py talks to a process that forks each run. That is either the fork server inside the
  program, which is a fast path, or the supervisor, which is the plain path on POSIX.
- warm.py tries each run in a JVM or a node that stays alive, and falls back on the supervisor.
- windows.py is the plain path on Windows.
- function.py calls a Python function in a process that stays alive.

All but the last are built on folder.py, which gives each run an empty working folder.

A runner always does the first request, and may do more of them, in order. It kills a run that
passes a limit and reports what it measured, but gives no verdict. Only a function may see anything
that an earlier run has left behind.

To add one, subclass `FolderRunner` with `start`, wrap it in a `Backend` (choices.py), and name that
in a language's `backends`. Leave `plain` true only if it starts the program as a user would, since
such a backend confirms failures. Then add it to tests/execute/ways.py, so that the tests hold it to
the same behaviour as the others.
"""
