"""What a kind of question is written with, and how its draft becomes a screened problem."""
