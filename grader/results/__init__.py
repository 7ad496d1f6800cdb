"""The one record of a grading, which every output only presents."""
