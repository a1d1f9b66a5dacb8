"""Tables in and out: the one reader, x and y data on top of it, and CSV and XLSX writers."""
