"""Views of the engine's results: the terminal, JSON, CSV and the HTML page."""
