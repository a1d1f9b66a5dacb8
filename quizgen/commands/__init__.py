"""One file for each command. They parse, call and print, and hold no logic."""
