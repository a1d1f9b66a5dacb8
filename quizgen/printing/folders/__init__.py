"""Which files are printed where, and what is removed when they are printed again."""
