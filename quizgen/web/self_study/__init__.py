"""What a student does alone: practice, the playground and the homework checker."""
