"""Runs student code in confined processes, and brings back nothing but plain data."""
