"""Practising alone: the session behind every front end, and its terminal."""
