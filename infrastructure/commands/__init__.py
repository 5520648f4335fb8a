"""The command language: from a line to a call on the application. The shell, the console and `Book.run` share it."""
