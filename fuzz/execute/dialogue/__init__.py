"""A solver and an interactor that run together, each reading what the other prints.

The usual servers start each side (sides.py), on named pipes. dialogue_pipes.py offers two ways to
connect them. A direct dialogue joins the sides to each other: it is fast, but records nothing and
is given up unless it ends at once. A relayed one passes through the worker (relay.py), which keeps
a transcript (transcript.py) and notices when both sides wait for each other (waiting.py).

These rules hold throughout:

- The worker holds the pipes open too. So no side gets SIGPIPE, and a side meets the end of its
  input only when the worker allows it. That is how we know which side failed first.
- A deadlock is reported only if the system shows that no thread can go on. In doubt, we wait for
  the limit on real time.
- After a dialogue no side runs and the pipes are empty, so nothing reaches the next one.

The result is a `Dialogue`, which holds no verdict: judge/interactive.py gives that. A new reason
to stop a dialogue is a member of `Stall`, which the relay returns and that judge puts in words. A
new way in which a runtime waits goes in waiting.py.
"""
