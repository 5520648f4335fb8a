"""The live console, on prompt_toolkit."""
