"""Keep counterexamples as plain files. docs/corpus.md gives the format."""
