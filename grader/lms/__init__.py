"""From an LMS download to hand-ins, and from grades to the files that the LMS imports."""
