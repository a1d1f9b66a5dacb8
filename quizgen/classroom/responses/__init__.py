"""Students' answers, from the layouts that forms and platforms give."""
