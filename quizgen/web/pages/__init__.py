"""Request handlers. They parse, call and print."""
