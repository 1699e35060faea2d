"""/balance, /break and /fair."""
