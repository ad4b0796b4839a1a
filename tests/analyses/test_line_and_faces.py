"""`line` and `faces`, on data whose truth is known."""

import numpy as np
import pandas as pd
import pytest
from faces_sections.rebuilding import psnr
from PIL import Image
from skimage.metrics import peak_signal_noise_ratio

from tables import noise


def test_line_on_columns_in_unlike_units(project):
    x = noise(80, 1)[:, 0]
    mass = -1000 * x + 400 * noise(80, 1, seed=1)[:, 0]
    pd.DataFrame({"other": x**2, "length": x, "mass": mass}).to_csv("t.csv", index=False)
    project.build("line", "t.csv", "--x", "length", "--y", "mass")
    line = project.results("line")
    assert [line["slope"], line["intercept"]] == pytest.approx(np.polyfit(x, mass, 1))
    assert line["axis_slope"] == pytest.approx(-mass.std() / x.std())
    assert "mass falls with length" in project.text("line")


@pytest.mark.parametrize(
    ("pattern", "sentence"),
    [
        ("photos/p{person}/{photo}.png", "100.0% of held-out images"),
        ("photos/{person}-{photo}.png", "the images have no labels"),
        ("photos/p{person}{photo}/only.png", "only one image a person"),
    ],
)
def test_faces_from_a_folder(project, pattern, sentence):
    random = np.random.default_rng(0)
    for person in range(4):
        look = random.integers(200, size=(12, 10))
        for photo in range(3):
            path = project.write(pattern.format(person=person, photo=photo), b"")
            Image.fromarray((look + random.integers(40, size=look.shape)).astype("uint8")).save(
                path
            )
    project.build("faces", "photos")
    assert sentence in project.text("faces")


def test_psnr_is_that_of_scikit_image():
    image, original = 128 + 20 * noise(2, 50)
    expected = peak_signal_noise_ratio(original, image, data_range=255)
    assert psnr(image, original) == pytest.approx(expected)
