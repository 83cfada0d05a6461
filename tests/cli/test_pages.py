"""Every page or frame of a file gets its result."""

import os
from pathlib import Path

import numpy as np
import pytest
import tifffile
from command import assert_same, attempt, edges, edges_of, read, refusal, run, scene, vips, write
from PIL import Image, ImageSequence

PAGES = [scene(), scene()[::-1].copy(), scene()[:, ::-1].copy()]
NAMES = ["out.png", "out-page2.png", "out-page3.png"]


def write_pages(name, pages=PAGES, **options):
    return write(name, pages[0], save_all=True, append_images=[Image.fromarray(page) for page in pages[1:]], **options)


def assert_results(pages, *options, names=NAMES):
    assert sorted(map(str, Path().glob("out*.png"))) == sorted(names[: len(pages)])
    for name, page in zip(names, pages, strict=False):
        assert_same(read(name), edges_of(page, *options))


def failures(*arguments):
    done = attempt(*arguments)
    assert done.returncode == 1
    return done.stderr.decode().splitlines()


@pytest.mark.parametrize("name", ["a.tif", "a.gif", "a.webp", "a.png"])
@pytest.mark.parametrize("piped", [False, True])
def test_each_page_has_its_file(name, piped):
    run("-" if piped else name, "-o", "out.png", input=Path(write_pages(name, lossless=True)).read_bytes())
    assert_results(PAGES)


@pytest.mark.parametrize("name", ["a.jxl", "a.avif"])
def test_the_pages_of_newer_types(name):
    vips("copy", write_pages("a.tif") + "[n=-1]", f"{name}[lossless]")
    run(name, "-o", "out.png")
    for page in range(3):
        vips("copy", f"{name}[page={page}]", f"{page}.png")
    assert_results([read(f"{page}.png") for page in range(3)])


@pytest.mark.parametrize("options", [{}, {"default_image": True}, {"disposal": 1}, {"disposal": 2}, {"blend": 1}], ids=str)
def test_the_frames_of_a_png_are_as_a_viewer_shows_them(options):
    frames = [np.dstack([scene(), np.full((100, 150), 255, np.uint8)]) for _ in range(3)]
    frames[1][65:90, 10:40] = (0, 0, 0, 255)
    frames[2][65:90, 30:60] = (0, 0, 255, 255)
    frames[2][25:45, 20:40, 3] = 0
    run(write_pages("a.png", frames, **options), "-o", "out.png", "--result", "regions")
    assert_results([np.asarray(frame) for frame in ImageSequence.Iterator(Image.open("a.png"))], "--result", "regions")


@pytest.mark.parametrize("name", ["a.gif", "a.webp"])
def test_the_numbers_of_many_frames_are_padded(name):
    frames = [np.roll(scene(60, 37), 3 * i, 1) for i in range(12)]
    run(write_pages(name, frames, lossless=True), "-o", "out.png")
    assert_results(frames, names=["out.png", *(f"out-page{i:02}.png" for i in range(2, 13))])


def test_pages_of_their_own_sizes_and_resolutions_among_thumbnails():
    pages = [scene(), scene(90, 120)[..., 0], scene(200, 80)]
    with tifffile.TiffWriter("a.tif") as tiff:
        tiff.write(scene(30, 20), subfiletype=1)
        tiff.write(pages[0], subfiletype=2)
        tiff.write(scene(30, 20), subfiletype=1)
        tiff.write(pages[1], resolution=(200, 200), resolutionunit="inch")
        tiff.write(scene(50, 20), subfiletype=1, subifds=1)
        tiff.write(pages[2])
    run("a.tif", "-o", "out.png")
    assert_results(pages)
    assert [round(Image.open(name).info.get("dpi", [0])[0]) for name in NAMES] == [0, 200, 0]


@pytest.mark.parametrize("name", ["a.tif[tile,pyramid,tile-width=32,tile-height=32]", "a.jp2[lossless]"])
def test_the_sizes_of_a_pyramid_are_no_pages(name):
    vips("copy", write("clean.png", scene(600, 400)), name)
    run(name.split("[")[0], "-o", "out.png")
    assert_results([scene(600, 400)])


def test_pnm_pictures_follow_each_other_in_and_out():
    plain = "P3 150 100 255\n" + " ".join(map(str, PAGES[1].ravel())) + "\n"
    Path("a.ppm").write_bytes(b"P6 150 100 255\n".join([b"", PAGES[0].tobytes() + plain.encode(), PAGES[2].tobytes()]))
    run("a.ppm", "-o", "out.png")
    assert_results(PAGES)
    singles = [run(write("page.png", page), "-o", "-", "-f", "pgm") for page in PAGES]
    assert run("a.ppm", "-o", "-", "-f", "pgm") == b"".join(singles)


@pytest.mark.parametrize("stream", ["-", "/dev/stdout"])
def test_a_stream_that_holds_one_picture_says_so(stream):
    done = attempt(write_pages("a.tif"), "-o", stream, "-f", "png")
    assert (done.returncode, done.stdout) == (1, run(write("first.png", PAGES[0]), "-o", "-"))
    assert b"first of its 3 pages" in done.stderr


@pytest.mark.parametrize("name", ["a.tif", "a.gif", "a.png"])
def test_a_later_page_replaces_no_other_file(name):
    Path("out-page2.png").write_text("mine")
    (line,) = failures(write_pages(name), "-o", "out.png")
    assert f"{name}, page 2: " in line
    assert Path("out-page2.png").read_text() == "mine"
    assert_same(read("out-page3.png"), edges_of(PAGES[2]))
    Path("out-page2.png").unlink()
    run(name, "-o", "out.png")
    assert_results(PAGES)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_later_page_takes_no_other_inputs_output(threads):
    lines = failures(write("a-page2.tif", scene(70, 50)), write_pages("a.tif"), "-o", "all", "--threads", threads)
    assert "a.tif, page 2: " in lines[0]
    assert_same(read("all/a-page2.png"), edges("a-page2.tif"))


@pytest.mark.parametrize("name", ["a.tif", "a.png"])
def test_pages_that_are_cut_off_are_reported(name):
    os.truncate(write_pages(name), os.path.getsize(name) * 3 // 5)
    assert all(f"{name}, page " in line and "damaged" in line for line in failures(name, "-o", "out.png"))


def test_a_file_is_finished_only_with_its_last_page():
    run(write_pages("a.tif"), "-o", "out.png")
    Path("out-page3.png").unlink()
    run("a.tif", "-o", "out.png", "--skip-finished")
    assert_results(PAGES)


def test_the_measures_of_each_page_follow_in_turn():
    options = ["--method", "crack", "--iterations", 2, "--measures", "-"]
    singles = [run(write("page.png", page), *options).splitlines() for page in PAGES]
    assert run(write_pages("a.tif"), *options).splitlines() == singles[0] + singles[1][1:] + singles[2][1:]


def test_a_damaged_first_page_is_one_line():
    Path("a.tif").write_bytes(b"II*\0" + bytes(60))
    assert "a.tif: The file is damaged" in refusal(1, "a.tif", "-o", "out.png")
