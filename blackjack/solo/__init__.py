"""Playing alone, with /deal."""
