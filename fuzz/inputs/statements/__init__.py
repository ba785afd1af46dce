"""Statements: from a whole problem statement to a spec. `spec_source` joins the steps.

1. Text to a `Document`: sections, samples and limits. `document` tells a statement from a plain
   spec. `markup` reads HTML, `markdown` Markdown and `copied_text` a browser's copy. `sections`
   sorts what they find by the words in `headings`, after `damaged_text` has repaired it.
2. A `Document` to a draft (`translate`). The grammar in `spec.wording` reads each sentence. The
   layout comes from `printed_layout` where the statement prints one, and else from `prose`,
   whose readings `layout_search` tries against the samples.
   `loose_layout` finds the values that the phrases miss, `open_ended` the cases with no count, and
   `likely_values` what a claim is about where no name says so.
   `subtasks` first sets aside what is said of only some tests.
3. A draft to a spec. `completion` checks it against the samples, and fills in what is missing:
   bounds from `assumed_bounds`, alphabets from `likely_letters`, and then the rules that go unsaid,
   from `implied_rules` and `subtask_rules`. `hints` tells these what the statement's words suggest.
   Last, `trust_in_story` decides from these guesses whether the story counts as read.

Invariants:
- Nothing is guessed or left out in silence. The spec's comments say what was assumed and what was
  not read, and a report takes both from there.
- A plain spec is passed on as it is, and does not wait for the imports that a statement needs.
- A sample's text is never repaired.

A new heading is a word in `headings`, and a new wording is a row of a table in `spec.wording`.
benchmarks/statements.py lists the commonest sentences that are not read.
"""
