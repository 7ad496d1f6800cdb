"""Packages for hosted graders, and what runs inside them. A further platform is one module."""

PLATFORMS = ("gradescope", "prairielearn", "autolab")
"""Each names a module here, whose `platform` is a `Platform`."""
