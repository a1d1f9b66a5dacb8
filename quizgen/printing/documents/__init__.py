"""What is printed: sheets, keys, feedback and the class report, in no particular format."""
