"""Verdicts, decided outside the student's process from stored cases and plain answers."""
