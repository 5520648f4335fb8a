"""Templates, styles and scripts that the live page and the exported one share."""
