"""A platform's gradebook download, turned into a safe upload."""
