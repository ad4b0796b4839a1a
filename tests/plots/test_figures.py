import io
import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath
from matplotlib.transforms import Bbox
from PIL import Image

from eigenreport import pca, plots
from eigenreport.plots.layout import lay_out
from eigenreport.plots.style import report_style
from eigenreport.plots.svg import to_svg
from eigenreport.writers.pdf.figure_sheets import lift_labels


@pytest.fixture(autouse=True)
def style():
    with report_style():
        yield


def dots_in(svg):
    return np.array(re.findall(r"M([\d.]+) ([\d.]+)h\.01", svg), float)


def test_a_score_plot_keeps_distances_and_clips_no_point():
    fit = pca(np.random.default_rng(0).normal(size=(40, 2)) * [9, 1])
    figure, axes = plots.score_plot(fit)
    drawn = dots_in(to_svg(figure)) * [1, -1]
    ratios = (drawn - drawn.mean(axis=0)).std(axis=0) / fit.scores.std(axis=0)
    assert ratios[0] == pytest.approx(ratios[1], rel=1e-3)
    low, high = axes.viewLim.get_points()
    assert (np.minimum(fit.scores - low, high - fit.scores) > 0.02 * (high - low)).all()


@pytest.mark.parametrize("seed", range(4))
def test_labels_cover_neither_points_nor_each_other(seed):
    figure, axes = plots.canvas()
    points = np.random.default_rng(seed).normal(size=(25, 2))
    plots.dots(axes, points)
    plots.label_points(axes, points, [f"sample {i}" for i in range(25)])
    svg, boxes = to_svg(figure), []
    for label in lift_labels(svg)[1]:
        if label.text.startswith("sample"):
            ink = TextPath((0, 0), label.text, prop=FontProperties(size=7.5)).get_extents()
            left = label.x - ink.width / 2
            boxes.append(Bbox.from_bounds(left, label.y - ink.y1, ink.width, ink.height))
    assert len(boxes) >= 23
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert not any(box.count_contains(dots_in(svg)) for box in boxes)


def test_dense_points_become_a_picture_and_the_text_stays_text():
    figure, axes = plots.canvas()
    plots.dots(axes, np.random.default_rng(0).normal(size=(50_000, 2)))
    axes.set(xlabel="$a_b$ <b>")
    svg = to_svg(figure)
    assert svg.count("<image") == 1
    assert len(svg) < 300_000
    assert "$a_b$ <b>" in [label.text for label in lift_labels(svg)[1]]


def test_groups_differ_in_shape_and_rare_ones_are_pooled():
    few = plots.Marking.by(pd.Series([f"g{i}" for i in range(12)]))
    assert len({group.shape for group in few.groups}) == 12
    assert [group.name for group in few.groups][:3] == ["g0", "g1", "g2"]
    many = plots.Marking.by(pd.Series([f"g{i}" for i in range(200)] + ["g150"]))
    assert many.groups[many.codes[-1]].name == "g150"
    assert many.groups[many.codes[100]].name == "others"


@pytest.mark.parametrize(
    ("values", "names"),
    [([20240101, 20240102], ["20240101", "20240102"]), ([1.0, 1 / 3], ["0.333333", "1"])],
)
def test_groups_that_are_numbers_keep_names_of_their_own(values, names):
    assert [group.name for group in plots.Marking.by(pd.Series(values)).groups] == names


def test_a_gallery_holds_each_pixel_as_it_is():
    import base64

    images = np.random.default_rng(0).integers(256, size=(2, 5, 4))
    encoded = re.search(r'base64,([^"]+)', to_svg(plots.gallery(images)))[1]
    sheet = np.asarray(Image.open(io.BytesIO(base64.b64decode(encoded))))
    assert np.array_equal(sheet[:5, :4, 0], images[0])


@pytest.mark.parametrize(("alpha", "is_thinned"), [(None, True), (0.1, False)])
def test_a_crowd_is_thinned_only_where_that_cannot_be_seen(alpha, is_thinned):
    crowd = np.random.default_rng(0).normal(size=(20_000, 2))
    lone = [[40, 0], [0, 40], [40, 40]]
    figure, axes = plots.canvas()
    plots.dots(axes, np.vstack([crowd, lone]), alpha=alpha)
    lay_out(figure)
    drawn = axes.lines[0].get_xydata()
    assert (len(drawn) < 10_000) == is_thinned
    assert drawn[-3:].tolist() == lone
