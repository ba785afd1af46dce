"""Show the engine's results: on the terminal, as JSON and CSV, as a page, or as pytest items.

`words` holds the wording and the clipping that the views share. `terminal` and `tables` print with
rich, `html` fills the templates in `page/`, and `data` gives the formats for machines.

Invariants:

- A view decides nothing. Verdicts and the exit status are already in the `Report`.
- Inputs, outputs and file names are the user's text. They pass through `words.visible`, and are
  never read as markup, so they cannot act on a terminal or a browser.
- Results go to standard output, and progress, warnings and errors to standard error.
- A JSON key may be added, but never changed or removed.

To show a new fact, add it to the results in `model/results.py`, and give it a key in `data` and a
sentence in `words`. Then use that sentence in both `terminal` and the templates.
"""
