"""Running a notebook in a confined child process, and fetching its answers as plain data."""
