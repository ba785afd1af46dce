"""Shrink a failing input: find the smallest input on which the solver fails in the same way.

A pass proposes inputs and offers them to the gate (gate.py). The gate has the evaluator run them,
and keeps the first that the objective scores better than the best so far. shrinker.py chooses the
passes. The draw passes edit the generator's random draws and run it again, so their inputs keep its
structure. The text passes edit the input itself. Both end at a local minimum, after which
exhaustive_search.py tries to prove it least, and restarts.py tries fresh random inputs.

Invariants:

- Only the gate replaces the best input, and only by one that was run and scored strictly better.
  So a faulty pass can waste time, but it cannot make the result pass, fail differently or grow.
- The gate accepts offers in the order in which they were made, however many workers run them.
- A search may end anywhere with OutOfBudget. The best input is always fit to report.
- Failing is not enough to make an input valid. Each offer says what validates it, and where no
  validator can check it, it must keep the constraints that were inferred from other inputs.
- A result is called proved only if every smaller input was run and had a clear outcome.

To write a pass, write a function of a `ShapedText` or a `DrawEditor` that hands its edits to
`attempt`, and list it in `PASSES` of text_passes.py, or in `SIZE_PASSES` or `VALUE_PASSES` of
draw_passes.py. Offer the boldest edits first, and many in one lazy iterable, so that workers can
share them. An edit may be a guess, and need not be new or smaller: the gate skips those that
cannot win. Once one is accepted, the others describe an old input, so read the input again.
bisection.py has the usual searches. tests/search/test_quality.py demands the least input for each
problem in tests/search/problems, so add there the problem that needs your pass.
"""
