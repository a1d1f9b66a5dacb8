"""Who is who. Nothing is guessed: a doubtful row is listed for the teacher.

people      looks anyone up by id, email or name, for rosters, overrides and gradebooks alike
directory   the same for an assignment's sheets, which also have codes
matcher     gives one row of responses its sheet and its student
grouping    gathers the matched rows of each person
spelling    finds what a mistyped name or code was meant to be
"""
