"""The user's files: reading them as people save them, writing them whole, and settings."""
