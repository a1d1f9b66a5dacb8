"""A class's files: who is in it, what they answered, and their marks."""
