"""The shell commands, scripts and the live console. Internal."""
