"""Moving a server's balances in and out, as files."""
