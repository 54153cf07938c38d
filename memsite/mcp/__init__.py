"""The Model Context Protocol server. Its SDK is large, so it is imported only when it is used."""
