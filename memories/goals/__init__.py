"""Long-term goals and the tendencies that go with them, worked out from what is known each time it changes."""
