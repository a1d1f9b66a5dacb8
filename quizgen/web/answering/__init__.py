"""Answering a teacher's sheets: handing in, what is shown when, and the class's marks."""
