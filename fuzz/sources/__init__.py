"""Where cases come from. A source is a numbered sequence, so any stretch of it can be redone."""
