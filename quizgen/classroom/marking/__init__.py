"""From submissions to a class's marks. `grading` is one run of `quizgen grade`, in three steps.

1. Take in what is new
   intake          adds responses, overrides and rules to the ledger
   overrides       reads a table of the teacher's own marks
   ledger          all that has been given so far, as it is saved
2. Mark it
   class_marking   turns a ledger into results; the server and follow-up sheets start here
   attempts        picks the attempt that counts
   teacher_marks   puts the teacher's marks in place of the automatic ones
   student_finder  finds whom an override, or --student, means
   other_sheets    notices answers that fit someone else's sheet
   results         what a marked class holds
3. Give it out
   results_folder  writes results/, and keeps what the teacher has edited there
   marks_table     the rows of marks.xlsx and to-mark.xlsx
   statistics      the figures in the class report
   grade_json      what --json prints
"""
