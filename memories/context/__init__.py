"""What goes into a prompt: the block of memories, and the conversation so far."""
