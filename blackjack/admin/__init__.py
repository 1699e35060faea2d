"""What a server's admins can do. The cogs check that the caller is one."""
