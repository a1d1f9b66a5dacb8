"""Talking to an LMS: who it is, whether a launch is its own, and calls to its services."""
