"""Values above 1 keep their edges, and take none from the rest."""

import cv2
import numpy as np
import pytest
import tifffile
from command import agreement, assert_same, edges, edges_of, light_of, linear_profile, scene, vips, window_scene, write_exr

pytestmark = pytest.mark.filterwarnings("ignore:.*are stored as RGB")
METHODS = ["contours", "crack", "dictionary", "discrete", "pairwise", "canny", "maxima", "spacek", "skeleton"]


def edges_of_floats(tones, *options):
    tifffile.imwrite("a.tif", tones.astype("f4"))
    return edges("a.tif", *options)


@pytest.mark.parametrize("method", METHODS)
def test_every_method(method):
    tones, twin = window_scene()
    assert agreement(edges_of_floats(tones, "--method", method), edges_of(twin, "--method", method)) > 0.9


def test_the_centre_lines_of_a_drawing_above_white():
    drawing = cv2.circle(np.full((100, 150), 240, np.uint8), (70, 35), 25, 80, 5)
    drawing[70:75] = drawing[82:87] = drawing[94:99] = 20
    options = ["--method", "centre-lines"]
    assert agreement(edges_of_floats(drawing / 40, *options), edges_of(drawing, *options)) > 0.95


def test_regions_in_the_highlights_have_their_own_colours():
    regions = edges_of_floats(window_scene()[0], "--result", "regions")
    assert len(np.unique(regions[[5, 60, 48, 128], [245, 300, 408, 400]], axis=0)) == 4


@pytest.mark.parametrize("name", ["a.exr", "a.hdr", "a.pfm", "linear.tif", "a.jxl"])
def test_every_type_that_holds_them(name):
    tones, twin = window_scene()
    light = light_of(tones).astype("f4")
    tifffile.imwrite("linear.tif", light, extratags=[(34675, 7, None, linear_profile(), True)])
    if name == "a.exr":
        write_exr(name, light)
    elif name == "a.jxl":
        tifffile.imwrite("plain.tif", light)
        vips("copy", "plain.tif", "a.jxl[lossless]")
    elif name != "linear.tif":
        cv2.imwrite(name, (light if name == "a.hdr" else tones)[..., ::-1])
    assert agreement(edges(name), edges_of(twin)) > 0.9


@pytest.mark.parametrize("gain", [1.5, 10, 40])
def test_a_picture_that_is_bright_all_over(gain):
    pixels = scene()
    pixels[:, :10] = 3
    assert agreement(edges_of_floats(pixels / 255 * gain), edges_of(pixels)) > 0.95


def test_a_small_sun_leaves_faint_edges_elsewhere():
    pixels = 100 + scene() // 5
    tones = pixels / 255
    tones[70:90, 10:30], pixels[70:90, 10:30] = 5000, 255
    assert agreement(edges_of_floats(tones, "--method", "canny"), edges_of(pixels, "--method", "canny")) > 0.95


def test_hot_pixels_are_only_white():
    tones = scene() / 255
    tones[5::9, 5::11], tones[50:52, 70:72], tones[90:, :10] = 900, 30, 1e30
    options = ["--method", "crack", "--iterations", 0, "--result", "regions"]
    assert_same(edges_of_floats(tones, *options), edges_of_floats(np.minimum(tones, 1), *options))
