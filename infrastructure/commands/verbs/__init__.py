"""The handlers of the commands in `declared.py`. A line imports only the module that it needs."""
