"""From what the user typed to a finished run. Nothing here knows whether an output is right.

1. resolve.py turns the user's words into a `Program`, and lists the files that it is made of.
2. A pool (workers/) sends a task to a worker process, and calls it with that worker's `Runners`.
3. runners.py builds the program (build.py, builds/), and opens the first backend (backends/) that
   its row in languages.py names and that this machine supports (system.py).
4. That backend's `Runner` turns each `Request` into a `Run`. In an interactive problem, dialogue/
   connects two runs to each other.

The plain path starts a new process for every run, as the user would by hand. A fast path reuses a
process, with the help of code that runs inside the user's program (guest/).

These rules hold throughout:

- A fast path must give what the plain path gives. Where it cannot be sure, it does the run again
  in a safer way. The caller asks for the plain path with `Isolation`.
- Users' programs are built and run only in workers, and none of them outlives duipai.
- A process is signalled only while it is our unreaped child or descends from one, since its number
  may pass to a stranger once it is reaped.
- A failure that this machine may have caused is an error, and not a verdict (machine_limits.py).

To add a language, add a row to `LANGUAGES` in languages.py. If it has to be compiled, builds/ says
how to add that step, and backends/ says how to give it a fast path.
"""
