"""Drawing random data, and screening it so that it teaches."""
