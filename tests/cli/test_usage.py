"""Options, results, measures and presets."""

import csv
import io
import re
from pathlib import Path
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest
from command import agreement, assert_same, attempt, edges, noisy, read, refusal, run, scene, settings, write
from PIL import Image

PRESETS = Path(__file__).with_name("presets")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Name a picture"),
        ("in.png", "-o"),
        ("in.png -o", "-o"),
        ("in.png -o o.png --wrong", "--wrong"),
        ("in.png -o o.png --method sobel", "crack"),
        ("in.png -o o.png --sensitivity 101", "0 to 100"),
        ("in.png -o o.png --sensitivity nan", "'nan'"),
        ("in.png -o o.png --sensitivity 5,5", "'5,5'"),
        ("in.png -o o.png --sensitivity=", "--sensitivity"),
        ("in.png -o o.png --iterations 2.5", "whole number"),
        ("in.png -o o.png --iterations -2", "or auto"),
        ("in.png -o o.png --line-colour 12345", "#ff8000"),
        ("in.png -o o.png --collect maybe", "yes, no"),
        ("in.png -o o.png --threads -1", "--threads"),
        ("in.png -o o.png --threads many", "--threads"),
        ("in.png -o o.xyz", "o.xyz"),
        ("in.png -o bare", "bare"),
        ("in.png -o - --format xyz", "png"),
        ("in.png -o o.png --format jpg", "disagrees"),
        ("in.png -o o.png --result paths", ".svg"),
        ("in.png -o o.svg --result lines", "--result paths"),
        ("in.png -o o.png --depth 12", "8, 16, float"),
        ("in.png -o o.jpg --depth 16", "cannot hold"),
        ("in.png -o o.png --depth 16 --result lines", "probability"),
        ("in.png -o o.png --point 1,2", "--result selection"),
        ("in.png -o o.png --result selection --point 1", "120,45"),
        ("in.png -o o.png --preset absent", "absent"),
        ("in.png --measures m.csv --method canny", "canny"),
        ("in.png -o o.png --conditionals-from in.png --method canny", "--method crack"),
    ],
)
def test_wrong_usage(arguments, cause):
    assert cause in refusal(2, *arguments.split())


def test_version():
    assert re.fullmatch(rb"edge-relax \d+\.\d+\.\d+\n", run("--version"))


def test_an_option_with_no_effect_is_named():
    done = attempt("in.png", "-o", "out.png", "--line-width", 3)
    assert done.returncode == 0
    assert b"--line-width has no effect" in done.stderr


def test_parameters_reach_the_core():
    low, high = (edges("in.png", "--method", "crack", "--sensitivity", value) >= 128 for value in (10, 90))
    assert 0 < low.sum() < high.sum()
    assert_same(edges("in.png", "--iterations", -1), edges("in.png", "--iterations=auto"))


def test_threads_change_no_byte():
    write("large.png", noisy(scene(900, 700)))
    assert len({run("large.png", "-o", "-", "--threads", threads) for threads in (1, 2, 7)}) == 1


@pytest.mark.parametrize(
    ("extension", "kind"),
    [("png", "PNG"), ("TIF", "TIFF"), ("tiff", "TIFF"), ("webp", "WEBP"), ("gif", "GIF"), ("pgm", "PPM"), ("ppm", "PPM"),
     ("pnm", "PPM"), ("jpg", "JPEG"), ("Jpeg", "JPEG")],
)  # fmt: skip
def test_the_type_follows_the_extension(extension, kind):
    run("in.png", "-o", f"out.{extension}")
    picture = Image.open(f"out.{extension}")
    assert picture.format == kind
    found, wanted = np.asarray(picture.convert("L")), edges("in.png")
    assert abs(found.astype(int) - wanted).max() <= {"JPEG": 24, "GIF": 8}.get(kind, 0)


@pytest.mark.parametrize(("name", "depth"), [("a.png", "16"), ("a.tif", "16"), ("a.pgm", "16"), ("a.tif", "float")])
def test_deep_probabilities(name, depth):
    options = ["--method", "crack", "--iterations", 0]
    run("in.png", "-o", name, "--depth", depth, *options)
    deep = cv2.imread(name, cv2.IMREAD_UNCHANGED)
    levels = deep if depth == "16" else np.rint(deep * 65535).astype(np.uint16)
    assert len(np.unique(levels)) > 256
    assert_same(levels >> 8, edges("in.png", *options))


def test_lines():
    clean = write("clean.png", scene())
    lines = edges(clean, "--result", "lines", "--line-colour", "#FF8000", "--line-width", 2)
    assert (lines[lines[..., 3] > 0][:, :3] == (255, 128, 0)).all()
    assert agreement(lines[..., 3], edges(clean)) > 0.95


@pytest.mark.parametrize("extension", ["jpg", "ppm", "pgm"])
def test_lines_lie_on_white_where_there_is_no_transparency(extension):
    run(write("clean.png", scene()), "-o", f"out.{extension}", "--result", "lines", "--line-width", 2)
    assert agreement(255 - np.asarray(Image.open(f"out.{extension}").convert("L")), edges("clean.png")) > 0.95


def test_regions():
    found = edges(write("clean.png", scene()), "--result", "regions")
    assert (abs(found.astype(int) - scene()).max(2) <= 6).mean() > 0.98


def test_selection():
    clean = write("clean.png", scene())
    mask = edges(clean, "--result", "selection", "--point", "30,40", "--point", "100, 80") >= 128
    assert (mask == np.isin(scene()[..., 1], (34, 102))).mean() > 0.98
    assert "outside its 150 x 100" in refusal(1, clean, "-o", "out.png", "--result", "selection", "--point", "150,0")


@pytest.mark.parametrize("arguments", ["-o - --result paths", "-o - --format svg", "-o - -f svg --preset photo-outlines"])
def test_paths(arguments):
    svg = ElementTree.fromstring(run(write("clean.png", scene()), *arguments.split()))
    assert svg.get("viewBox") == "0 0 150 100"
    assert [path.get("d").rstrip()[-1] for path in svg.iterfind(".//{*}path")] == ["Z"] * 3


def test_measures():
    run("in.png", "-o", "out.png", "--method", "crack", "--iterations", 7, "--measures", "measures.csv")
    text = Path("measures.csv").read_text()
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["iteration"] for row in rows] == list("01234567")
    assert float(rows[-1]["entropy"]) < float(rows[0]["entropy"])
    assert float(rows[-1]["inconsistency"]) < float(rows[1]["inconsistency"])
    assert 0 == float(rows[0]["drift"]) < float(rows[1]["drift"])
    assert run("in.png", "--method", "crack", "--iterations", 7, "--measures", "-").decode() == text
    assert_same(read("out.png"), edges("in.png", "--method", "crack", "--iterations", 7))


def test_conditionals_are_counted_in_a_drawing():
    drawing = np.full((100, 150), 255, np.uint8)
    for row in range(10, 90, 8):
        cv2.line(drawing, (10, row), (30, row), 0)
    options = ["--method", "crack", "--conditionals-from", write("drawing.png", drawing)]
    counted = settings(*options)
    # At each end of a dash, one crack continues it and three do not.
    assert (counted["v01"], counted["v11"]) == ("0.25", "1")
    assert settings("--v01", 0.4, *options) == counted | {"v01": "0.4"}
    Path("counted.preset").write_bytes(run("--show-settings", *options))
    assert_same(edges("in.png", *options), edges("in.png", "--preset", "counted.preset"))

    write("blank.png", np.full((20, 20), 255, np.uint8))
    assert "blank.png: " in refusal(1, "in.png", "-o", "out.png", "--method", "crack", "--conditionals-from", "blank.png")


def test_a_preset_is_loaded_by_path_or_name_and_options_override_it():
    wanted = settings("--method", "crack", "--sensitivity", 0.1 + 0.2, "--collect", "no", "--line-colour", "00ff7f")
    path = Path("config/edge-relax/presets/Café 1%2F2.preset")
    path.parent.mkdir(parents=True)
    path.write_text("[Edge Relaxation]\n" + "".join(f"{name}={value}\n" for name, value in wanted.items()))
    assert float(wanted["sensitivity"]) == 0.1 + 0.2
    assert settings("--preset", path) == settings("--preset", "Café 1/2") == wanted
    assert settings("--sensitivity", 70, "--preset", path) == wanted | {"sensitivity": "70"}
    assert "Café 1/2" in run("--list-presets").decode().splitlines()


@pytest.mark.parametrize("path", sorted(PRESETS.iterdir()), ids=lambda path: path.name)
def test_the_presets_of_every_release_open(path):
    saved = dict(line.split("=") for line in path.read_text().splitlines()[1:])
    assert saved.items() <= settings("--preset", path).items()


def test_a_preset_as_an_editor_saves_it():
    Path("a.preset").write_bytes("\ufeff# mine\r\n[Edge Relaxation] \r\n\r\n Method = Crack \r\nsensitivity=12.5".encode())
    assert settings("--preset", "a.preset") == settings("--method", "crack", "--sensitivity", 12.5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "Edge Relaxation"), ("[Edge Relaxation]\nsensitivty=3", "sensitivty"), ("[Edge Relaxation]\nsensitivity=12,5", "12,5"),
     ("[Edge Relaxation]\nmethod", "method"), ("[Edge Relaxation]\n[Other]\nsensitivity=3", "Other")],
)  # fmt: skip
def test_a_faulty_preset_is_refused(text, cause):
    Path("a.preset").write_text(text)
    message = refusal(2, "in.png", "-o", "out.png", "--preset", "a.preset")
    assert "a.preset: " in message
    assert cause in message


def test_every_ready_preset_gives_a_picture_of_its_own():
    drawing = cv2.circle(noisy(scene()), (50, 60), 30, (0, 0, 0), 3)
    names = run("--list-presets").decode().split()
    results = [edges(write("drawing.png", drawing), "--preset", name) for name in names]
    assert all(result.std() > 0 for result in results)
    assert len({result.tobytes() for result in results}) == len(names) >= 6
