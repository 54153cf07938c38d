"""Files that go in and out: other tools' chat history, and Memsite's own export."""
