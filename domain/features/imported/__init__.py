"""What another tool's log says was rolled and said. No line gives these commands; `import` does."""

USAGES = ()
