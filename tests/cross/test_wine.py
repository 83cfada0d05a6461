"""The Windows build under wine gives the bits of the Linux build, and suits Windows' shells and names."""

import io
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms

WINDOWS = Path(os.environ["EDGE_RELAX_BUILD"])
LINUX = Path(os.environ["EDGE_RELAX_LINUX_BUILD"])
PHOTOGRAPH = Path(__file__).parents[1] / "quality/photographs/cup.jpg"


def output_of(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, timeout=600, check=False, **options)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def on_windows(*arguments, **options):
    return output_of("wine", WINDOWS / "cli/edge-relax.exe", *arguments, **options)


def on_linux(*arguments, **options):
    return output_of(LINUX / "cli/edge-relax", *arguments, **options)


def assert_same(found, wanted):
    """The two builds of libvips compress differently, so pictures are compared by their pixels."""
    found, wanted = (np.asarray(Image.open(file)) for file in (found, wanted))
    assert len(np.unique(wanted)) > 1
    np.testing.assert_array_equal(found, wanted)


@pytest.fixture(scope="module", autouse=True)
def wine_stays_up():
    """Otherwise each command would start Windows' services, and wait for them to end."""
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(["wine", "cmd"], **quiet | {"stdin": subprocess.PIPE}):
        yield


@pytest.fixture(autouse=True)
def picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cup = Image.open(PHOTOGRAPH)
    cup.save("in.png", dpi=(300, 300))
    return cup


def test_the_core_gives_the_same_bits():
    wanted = output_of(LINUX / "tests/cross/digests").decode().splitlines()
    assert len({line.split()[-1] for line in wanted}) > 100
    assert output_of("wine", WINDOWS / "tests/cross/digests.exe").decode().splitlines() == wanted


def test_only_windows_and_the_named_libraries_are_needed():
    imports = output_of("x86_64-w64-mingw32ucrt-objdump", "-p", WINDOWS / "cli/edge-relax.exe").decode()
    names = {name.lower() for name in re.findall(r"DLL Name: (\S+)\.dll", imports) if not name.startswith("api-ms-win-")}
    assert names == {"kernel32", "libvips-42", "tiff", "jpeg8", "lcms2", "zlib"}


@pytest.mark.parametrize("preset", on_linux("--list-presets", env={"XDG_CONFIG_HOME": os.devnull}).decode().split())
def test_every_preset(preset):
    output = "out.svg" if b"result=paths" in on_linux("--preset", preset, "--show-settings") else "out.png"
    on_windows("in.png", "-o", output, "--preset", preset)
    found = Path(output).read_bytes()
    on_linux("in.png", "-o", output, "--preset", preset)
    if output == "out.svg":
        assert found == Path(output).read_bytes()
    else:
        assert_same(io.BytesIO(found), output)


@pytest.mark.parametrize(
    "arguments", ["-o out.svg", "-o out.svg --method centre-lines", "--measures out.csv --method crack", "--measures out.csv"]
)
def test_text_is_the_same_byte_for_byte(arguments):
    output = Path(arguments.split()[1])
    on_linux("in.png", *arguments.split())
    wanted = output.rename("wanted").read_bytes()
    on_windows("in.png", *arguments.split())
    assert output.read_bytes() == wanted and len(wanted) > 100


@pytest.mark.parametrize(
    ("source", "target"), [("jpg", "png"), ("tif", "tif --depth float"), ("webp", "webp"), ("gif", "png --depth 16")]
)
def test_types_of_file(picture, source, target):
    picture.save(f"in.{source}")
    on_windows(f"in.{source}", "-o", *f"found.{target}".split())
    on_linux(f"in.{source}", "-o", *f"wanted.{target}".split())
    assert_same(f"found.{target.split()[0]}", f"wanted.{target.split()[0]}")


def test_a_jpeg_without_its_end_and_with_a_profile(picture):
    picture.save("whole.jpg", icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    Path("cut.jpg").write_bytes(Path("whole.jpg").read_bytes()[:-2])
    on_windows("whole.jpg", "cut.jpg", "-o", "out")
    assert_same("out/cut.png", "out/whole.png")


def test_pipes_are_binary():
    piped = [io.BytesIO(run("-", "-o", "-", input=Path("in.png").read_bytes())) for run in (on_windows, on_linux)]
    assert_same(*piped)


@pytest.mark.parametrize("inputs", ["*.png", ".", ".\\", "..\\*\\*.PNG", "Z:{}\\*.p?g"])
def test_a_batch_as_cmd_passes_it(picture, inputs):
    Path("photos").mkdir()
    os.chdir("photos")
    names = ["a b.png", "Ünï 猫.png", "UPPER.PNG"]
    for turn, name in enumerate(names):
        picture.rotate(90 * turn).save(name)
    on_linux(*names, "-o", "wanted")
    for _ in range(2):  # the second run replaces the first one's files
        on_windows(inputs.format(str(Path.cwd()).replace("/", "\\")), "-o", "out\\")
    assert sorted(os.listdir("out")) == sorted(os.listdir("wanted"))
    for name in os.listdir("wanted"):
        assert_same(f"out/{name}", f"wanted/{name}")


def test_cmd_itself():
    shutil.copy(WINDOWS / "cli/edge-relax.exe", ".")
    Path("job.bat").write_text("edge-relax *.png -o out\\\r\n")
    output_of("wine", "cmd", "/c", "job.bat")
    assert_same("out/in.png", io.BytesIO(on_linux("in.png", "-o", "-")))


def test_nothing_is_lost():
    Path("out").mkdir()
    shutil.copy("in.png", "out")
    assert b"would overwrite the input" in on_windows("in.png", "-o", "OUT\\..\\IN.PNG", status=2)
    assert b"which edge-relax did not write" in on_windows("in.png", "-o", "out", status=1)
    assert b"*.gif: No file has" in on_windows("*.gif", "-o", "out", status=1)
    assert os.listdir("out") == ["in.png"] and Path("out/in.png").read_bytes() == Path("in.png").read_bytes()
