"""Where answers are typed in when they were given on paper or in a form."""
