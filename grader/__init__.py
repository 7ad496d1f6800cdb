"""An autograder for mathematical programming homework."""

__version__ = "0.1.0"
