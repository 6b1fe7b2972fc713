"""One module for each `pyport` command. Each imports what it needs only when it runs."""
