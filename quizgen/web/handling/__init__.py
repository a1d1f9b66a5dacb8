"""What surrounds every handler: limits, who is asking, and refusals."""
