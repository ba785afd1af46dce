"""Turn the user's settings into a `Job`, which is all that the engine sees.

1. `settings` declares every option once. Values come from flags, the API, `problem_file`, one of
   the `packages`, or a case in the corpus (`recorded`).
2. `parts` makes what every problem needs: the judge, and the resolver of programs' names.
3. The first of the `kinds` that claims the settings binds them to a problem and its solvers. If
   none does, the problem is made of the user's own programs.
4. `job` puts these together. `groups` repeats steps 2 and 3 for each test group.

Invariants:

- No lower layer sees `Settings`, or asks which kind of problem it serves.
- Making a job builds and runs no program, so bad settings are reported at once.
- Settings that contradict each other are an error that names the flags.

To add an option, add a field to `Settings`. To add a kind of problem, add a package here whose
`__init__.py` defines `KIND`: docs/architecture.md has an example.
"""
