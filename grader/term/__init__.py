"""The work around grading: a new course, people's marks, lateness, appeals and exports."""
