"""The settings that make a question easier or harder."""

from typing import Literal

Level = Literal["easy", "medium", "hard"]
DataStyle = Literal["tidy", "realistic"]
# "formulas" prints each formula; "full" also lays out a table to fill in.
Scaffold = Literal["none", "formulas", "full"]
