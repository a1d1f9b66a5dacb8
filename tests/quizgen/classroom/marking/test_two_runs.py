import subprocess
import sys
from pathlib import Path


def test_runs_at_the_same_time_lose_no_file(room):
    rows = "AAAAAAAA,0.9", "CCCCCCCJ,1.4", "DDDDDDDQ,2.5"
    files = [room.write(f"{number}.csv", "sheet,1a", row) for number, row in enumerate(rows)]
    command = [sys.executable, "-m", "quizgen", "grade", "hw", "--format", "none"]
    runs = [subprocess.Popen([*command, file], stdout=subprocess.DEVNULL) for file in files]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert room.again().scores == [("Ada", 1), ("José", 1), ("Zoë", 1)]


def test_a_file_in_place_of_the_folder_is_refused(room):
    result = room.quizgen("grade", room.write("r.csv", "sheet,1a"), "hw")
    assert "r.csv is not an assignment" in result.err
    assert sorted(path.name for path in Path().iterdir()) == ["hw", "r.csv"]
