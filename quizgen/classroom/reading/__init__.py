"""Tables in: the one reader, and rosters and data on top of it."""
