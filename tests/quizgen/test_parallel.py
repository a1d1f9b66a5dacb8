import math

import pytest

from quizgen.parallel import map_on_all_cores


@pytest.mark.parametrize("count", [0, 3, 17, 450])
def test_results_come_in_order(count):
    assert map_on_all_cores(abs, range(0, -count, -1)) == list(range(count))


def test_an_error_in_any_process_reaches_the_caller():
    with pytest.raises(ValueError, match=r"domain|nonnegative"):
        map_on_all_cores(math.sqrt, [1, -1, *range(450)])
