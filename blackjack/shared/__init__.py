"""Playing together. Every write here holds the whole server's lock, as it may touch seven wallets."""
