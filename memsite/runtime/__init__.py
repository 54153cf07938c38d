"""What keeps a Memsite running: its home, its database and its processes."""
