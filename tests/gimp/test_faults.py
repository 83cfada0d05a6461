"""A fault gets a message that names it, and leaves the image and its undo history alone."""

import os
import resource
import signal
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from harness import in_gimp, wait_for
from images import Gimp, add_layer, call, new_image
from pictures import shapes


def state_of(image):
    return image.is_dirty(), image.get_layers(), image.get_channels(), image.get_paths(), Gimp.get_images()


@contextmanager
def unchanged(image):
    """Any step in the undo history makes a clean image dirty."""
    image.clean_all()
    before = state_of(image)
    yield
    assert state_of(image) == before


def assert_refused(image, drawables, words, **settings):
    with unchanged(image):
        status, message = call(image, drawables, **settings)
    assert status in ("calling-error", "execution-error") and words in message


@in_gimp
def test_no_drawable_several_or_a_strangers_are_refused():
    image, source = new_image(shapes())
    assert_refused(image, [], "exactly one")
    assert_refused(image, [source, add_layer(image, shapes())], "exactly one")
    assert_refused(image, [new_image(shapes())[1]], "not part of the image")
    assert_refused(image, [source.copy()], "not part of the image")
    assert call(image, [], source="visible")[0] == "success"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"result": "selection", "points": "10,10 20"}, "pairs of numbers"),
        ({"result": "selection", "points": "here"}, "pairs of numbers"),
        ({"result": "selection", "points": "nan,1"}, "pairs of numbers"),
        ({"result": "selection", "points": "10,10 200,5"}, "200,5 lies outside"),
        ({"result": "selection", "points": "-1e300,5"}, "lies outside"),
        ({"compare": True, "compare-iterations": "1 2.5"}, "whole numbers"),
        ({"compare": True, "compare-iterations": "-1"}, "whole numbers"),
        ({"noise": -0.5}, "noise cannot be -0.5"),
    ],
)
@in_gimp
def test_bad_settings_are_named(settings, words):
    image, source = new_image(shapes())
    assert_refused(image, [source], words, **settings)


@in_gimp
def test_a_selection_that_misses_the_layer_is_named():
    image, source = new_image(shapes())
    source.set_offsets(100, 0)
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 50, 50)
    assert_refused(image, [source], "selection lies outside")


def blank_layer(side):
    """GIMP spends no memory on tiles that were never written."""
    image, _ = new_image(shapes())
    layer = Gimp.Layer.new(image, "blank", side, side, Gimp.ImageType.RGB_IMAGE, 100, Gimp.LayerMode.NORMAL)
    image.insert_layer(layer, None, 0)
    return image, layer


@in_gimp
def test_a_picture_over_the_limit_is_refused_with_what_it_would_need():
    image, layer = blank_layer(40000)
    assert_refused(image, [layer], "GB of memory")


@in_gimp
def test_a_picture_over_the_memory_at_hand_is_refused_with_what_it_needs():
    image, layer = blank_layer(20000)
    limits = resource.prlimit(os.getppid(), resource.RLIMIT_AS)
    used = int(Path(f"/proc/{os.getppid()}/statm").read_text().split()[0]) * resource.getpagesize()
    resource.prlimit(os.getppid(), resource.RLIMIT_AS, (used + (1 << 29), limits[1]))  # the plug-in inherits it
    try:
        assert_refused(image, [layer], "is at hand")
    finally:
        resource.prlimit(os.getppid(), resource.RLIMIT_AS, limits)


def run_until_killed(flag):
    image, source = new_image(np.tile(shapes(noise=10), (8, 8, 1)))
    steps = " ".join(map(str, range(200)))
    with unchanged(image):
        flag.touch()
        return call(image, [source], method="crack", compare=True, **{"compare-iterations": steps})[0]


def test_cancelling_half_way_leaves_nothing(gimp, tmp_path):
    """GIMP's Cancel button kills the plug-in."""
    gimp.start(run_until_killed, tmp_path / "started")
    wait_for((tmp_path / "started").exists, "the call")
    os.kill(wait_for(lambda: gimp.plug_in_id(seconds_of_work=1), "the first layers to be made"), signal.SIGKILL)
    assert gimp.finish() != "success"
