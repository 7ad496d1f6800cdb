"""`grader verify`: evidence that an exercise passes right work and fails wrong work."""
