"""What each `duipai` command does, apart from its flags and its output.

A command is a short composition of the layers below. It takes `Settings` or a `Job`, and returns a
typed result, such as a `Report`. The command line, the Python API and the pytest plugin all call
these functions, and so agree with each other.

Invariants:

- A command prints nothing. Progress goes to an `Observer`, and warnings go into the result.
- A solver that fails is a result. A job that cannot be done is a `DuipaiError`, or the `error` of a
  report, so that what was found until then is kept.

To add a command, write a module here, a view of its result in `fuzz.report`, and a click command in
`fuzz.cli`. `formats/` holds the judges' layouts for `suite`, and `starter/` the files of `init`.
"""
