"""The outside world: SQLite, files, the command line, the browser and the Python API."""
