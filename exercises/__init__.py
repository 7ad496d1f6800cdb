"""The built-in course: one file to an exercise, and one TOML file to an assignment."""
