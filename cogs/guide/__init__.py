"""/help, /rules and /style."""
