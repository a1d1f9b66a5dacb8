"""Reading what teachers save, and writing so that nothing is lost."""
