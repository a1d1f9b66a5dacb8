"""What fits on a page, worked out once for PDF and Word."""
