"""/casino import and /casino export."""
