"""Reading characters from a spreadsheet."""
