"""The jobs that a host runs from the command line."""
