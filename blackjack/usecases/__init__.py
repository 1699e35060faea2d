"""What players and admins can do. Each function is one transaction and returns a plain value to show."""
