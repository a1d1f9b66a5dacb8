"""Request handlers for the pages that an LMS shows in a frame."""
