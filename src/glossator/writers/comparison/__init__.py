"""A Comparison for the terminal, a spreadsheet or a browser."""
