"""From submissions to a class's marks: matching, repeats, overrides and what is kept."""
