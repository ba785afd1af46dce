"""From what the user typed to a command that can be run: resolve, then build."""
