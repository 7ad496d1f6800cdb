"""Presenting results: terminal, HTML and CSV. Nothing here decides a mark."""
