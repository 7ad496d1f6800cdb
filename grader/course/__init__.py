"""Courses: exercises as their authors write them, and assignments made of them."""
