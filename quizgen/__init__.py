"""Everything that touches the outside: commands, files, pages and print."""
