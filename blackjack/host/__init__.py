"""What the host runs and sets: the settings, the worker process, backups, the audit and verify."""
