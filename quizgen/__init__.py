"""Everything that touches the outside: commands, files, pages and print."""

DEFAULT_QUIZ = "basics"
