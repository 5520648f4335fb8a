"""What both sites run on."""
