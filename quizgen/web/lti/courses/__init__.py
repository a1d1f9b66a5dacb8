"""What quizgen keeps for a course: its activities, their settings and each student's sheet."""
