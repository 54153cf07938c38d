"""What is known about each user, and reading it."""
