"""/casino, for those who can Manage Server. A file for each topic."""
