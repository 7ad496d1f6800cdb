"""Checks as tests in pytest."""
