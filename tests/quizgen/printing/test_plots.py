import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from question_bank.blocks import Plot, PlotLine
from quizgen.printing.charts.plots import plot_svg, round_axis

PLOT = Plot("Dose (mg)", "Pulse", ("1", "4", "9"), ("52", "75", "61"), "A scatter plot.")


def elements(plot, tag):
    return ElementTree.fromstring(plot_svg(plot)).findall(f".//{{*}}{tag}")


def words(plot):
    return [text.text for text in elements(plot, "text")]


@pytest.mark.parametrize("most_ticks", [4, 6, 8, 10])
@pytest.mark.parametrize("values", [[1, 9], [-0.004, 0.013], [1990, 2024], [7, 7], [-8e6, -3e6]])
def test_ticks_are_round_and_hold_the_data(values, most_ticks):
    axis = round_axis(values, most_ticks)
    step = axis.ticks[1][0] - axis.ticks[0][0]
    assert axis.low <= min(values) and max(values) < axis.high
    assert re.fullmatch(r"[125]\.000e.*", f"{step:.3e}")


@pytest.mark.parametrize("size", ["small", "usual", "large"])
def test_a_point_is_drawn_where_the_ticks_say(size):
    plot = replace(PLOT, size=size)
    ticks = {t.text: float(t.get("x")) for t in elements(plot, "text") if t.text in ("0", "10")}
    across = [float(circle.get("cx")) - ticks["0"] for circle in elements(plot, "circle")]
    unit = (ticks["10"] - ticks["0"]) / 10
    assert across == pytest.approx([unit, 4 * unit, 9 * unit], abs=0.02)


def test_a_blank_grid_keeps_its_axes_and_loses_its_points():
    blank = replace(PLOT, is_blank=True)
    assert (elements(blank, "circle"), words(blank)) == ([], words(PLOT))


def test_a_zero_line_is_in_the_middle():
    plot = replace(PLOT, y=("-1", "-2", "17"), has_zero_line=True)
    assert {"−20", "20"} <= set(words(plot))


def test_text_stays_text_and_there_is_no_colour():
    odd = 'pH < 7 & "x"'
    plot = replace(PLOT, x_label=odd, caption=odd, alt=odd, lines=(PlotLine("1", "55", odd),))
    assert words(plot).count(odd) == 3
    assert all(len(set(colour)) == 1 for colour in re.findall(r'"#(\w+)"', plot_svg(plot)))


def test_a_long_label_wraps_at_full_size():
    label = "Temperature anomaly (hundredths of a degree)"
    lines = [t for t in elements(replace(PLOT, y_label=label), "text") if t.get("transform")]
    assert " ".join(line.text for line in lines) == label
    assert [float(line.get("font-size")) for line in lines] == [10, 10]
