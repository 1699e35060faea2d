"""The client, and the plumbing between Discord and the cogs."""
