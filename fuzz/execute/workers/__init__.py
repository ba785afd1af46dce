"""Pools of processes, here or on a cluster, in which all programs are built and run.

The main process gives a `Pool` a task: any callable that can be pickled and that takes a `Runners`.
`LocalPool` (pool.py) sends it down a pipe to a worker process (worker.py). `ClusterPool`
(cluster.py) sends it through Dask, to a `LocalPool` on another machine.

These rules hold throughout:

- A worker does one task at a time. Its runners stay open between tasks, but only to save time: a
  task may go to any worker, so it must carry all that it needs.
- A task may be run twice, since a worker that dies is replaced and its task is sent again.
- A `DuipaiError` in a task is raised again in the process that asked for it.
- When its pipe closes, a worker kills all that it started and removes its scratch folder. That
  also happens if the main process is killed.

To add a kind of pool, subclass `Pool` with `size`, `_submit` and `close`.
"""
