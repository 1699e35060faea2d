"""/deal and its message."""
