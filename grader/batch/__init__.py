"""Grading a class: many submissions through the one path, into an output folder."""
