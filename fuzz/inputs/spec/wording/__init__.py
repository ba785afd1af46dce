"""One grammar for the sentences of statements, and for the prose in a plain spec.

1. `tokens` splits a sentence into words and formulas.
2. `reader` takes the longest phrase at each place, from left to right. The phrases are rows of the
   tables `common`, `english*`, `chinese*`, `atcoder`, `usaco` and `assurances`, which `engine`
   turns into parsers. The rows of `topics` and `signs_of_*` are only searched for, as hints.
3. Each phrase gives `facts`: a line of the input, its values, a constraint, a description.
4. `resolving` writes the constraints in the strict notation.

Invariants:
- Each token belongs to a phrase or a filler, or else it is unknown. A sentence with an unknown
  token is reported as unread, and its clauses are used only where that token cannot change them.
- A description may hold any words, but each word in it that may be a promise becomes a `Mention`.
  The sentence is unread unless a line of the spec keeps that promise.
- A filler never changes a meaning. So "or", "if" and "not" are never fillers.

To add a wording, add a `Phrase` to its language's table, with an example. `engine` explains the
patterns, and `common` the kinds of phrase. tests/spec/test_phrase_tables.py runs every example.
To see how a sentence is read, print `reader.read(sentence)`.
"""
