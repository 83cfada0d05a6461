"""A fault gives one clear line, and never a partial output or harm to an earlier one."""

import os
import random
import resource
import signal
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
import tifffile
from command import COMMAND, assert_same, attempt, contents, edges, noisy, read, refusal, run, scene, write, write_exr

FORMATS = ["a.png", "a.png[interlace]", "a.jpg", "a.jpg[interlace]", "a.tif", "a.tif[tile,compression=deflate]", "a.webp",
           "a.gif", "a.ppm", "a.pgm", "a.pbm", "a.pfm", "a.ppm[ascii]", "a.pbm[ascii]",
           "a.bmp", "a.jxl", "a.jp2", "a.hdr", "a.exr"]  # fmt: skip


@pytest.fixture(autouse=True)
def earlier_output(private_folder):
    Path("out.png").write_bytes(b"an earlier output")


def saved_as(name):
    if name == "a.exr":
        write_exr(name, read("in.png") / 255)
    else:
        subprocess.run(["vips", "copy", "in.png", name], check=True)
    return Path(name.split("[")[0])


def limited(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


@pytest.mark.parametrize("share", [0.01, 0.5, 0.9])
@pytest.mark.parametrize("name", FORMATS)
def test_truncated_files(name, share):
    path = saved_as(name)
    os.truncate(path, int(path.stat().st_size * share))
    assert f"{path}: " in refusal(1, path, "-o", "out.png")
    assert "standard input: " in refusal(1, "-", "-o", "-", input=path.read_bytes())


@pytest.mark.parametrize("name", FORMATS)
def test_scrambled_files_give_a_picture_or_one_line(name):
    path, generator = saved_as(name), random.Random(name)
    sound = path.read_bytes()
    for reach in (24, 200, len(sound)):
        scrambled = bytearray(sound)
        for _ in range(3):
            scrambled[generator.randrange(reach)] = generator.randrange(256)
        path.write_bytes(scrambled)
        done = attempt(path, "-o", "out.png", **limited(resource.RLIMIT_AS, 2 << 30))
        assert (done.returncode, done.stderr.count(b"\n")) in [(0, 0), (1, 1)], done.stderr


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Dear reader,\n", "not a PNG"),
        (b"2 2\n1 2\n3 4\n", "not a PNG"),
        (b"P6\n0 0\n255\n", "damaged"),
        (b"P6\n-4 4\n255\n", "damaged"),
    ],
)
@pytest.mark.parametrize("name", ["foreign.png", "foreign.any"])
def test_foreign_files(name, data, cause):
    Path(name).write_bytes(data)
    message = refusal(1, name, "-o", "out.png")
    assert f"{name}: " in message
    assert cause in message


@pytest.mark.parametrize("name", ["a.v", "a.csv", "a.sgi", "a.pcx"])
def test_the_other_untrusted_loaders_are_blocked(name):
    path = saved_as(name) if name in ("a.v", "a.csv") else write(name, scene())
    assert "not a PNG" in refusal(1, path, "-o", "out.png")


def test_an_input_without_an_end():
    assert "not a PNG" in refusal(1, "/dev/zero", "-o", "out.png", **limited(resource.RLIMIT_CPU, 20))


def assert_named(path, kind):
    for message in refusal(1, path, "-o", "out.png"), refusal(1, "-", "-o", "-", input=Path(path).read_bytes()):
        assert kind in message
        assert "damaged" not in message


@pytest.mark.parametrize(("name", "kind"), [("a.pdf", "PDF"), ("a.eps", "PostScript")])
def test_a_refused_document_is_named(name, kind):
    assert_named(Path(write(name, scene())).rename("document"), kind)


@pytest.mark.parametrize(
    ("start", "kind"),
    [(b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "SVG"),
     (b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- by me -->\n<svg/>', "SVG"), (b"8BPS\0\1", "PSD"), (b"gimp xcf v011", "XCF"),
     (b"II*\0\x10\0\0\0CR\2\0", "camera raw"), (b"\0\0\0\x18ftypcrx ", "camera raw"), (b"FUJIFILMCCD-RAW ", "camera raw"),
     (b"IIRO\x08\0\0\0", "camera raw"), (b"IIU\0\x18\0\0\0", "camera raw")],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_a_refused_type_is_named(start, kind):
    Path("foreign.png").write_bytes(start + b" " * 200)
    assert_named("foreign.png", kind)


@pytest.mark.parametrize("version", [[(50706, 1, 4, (1, 4, 0, 0), True)], []], ids=["dng", "nef"])
def test_the_thumbnail_of_a_raw_file_is_not_taken_for_the_picture(version):
    with tifffile.TiffWriter("shot.tif") as tiff:
        tiff.write(scene(30, 20), subfiletype=1, subifds=1, extratags=version)
        tiff.write(scene()[..., 0].astype(np.uint16) * 16, photometric="cfa")
    assert_named("shot.tif", "camera raw")


@pytest.mark.parametrize("bits", [10, 12, 14, 64])
def test_a_depth_that_cannot_be_read_is_named(bits):
    tifffile.imwrite("a.tif", scene().astype("f8" if bits == 64 else "u2"), photometric="rgb")
    with tifffile.TiffFile("a.tif", mode="r+") as tiff:
        tiff.pages[0].tags["BitsPerSample"].overwrite((bits,) * 3)
    assert_named("a.tif", f"{bits} bits")


def test_an_openexr_file_of_named_layers_is_not_read_as_black():
    assert_named(write_exr("a.exr", scene() / 255, layer="View.Combined."), "named layers")


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"subsampling": 0}])
@pytest.mark.parametrize("lacking", [3, 10, 60, "the last scan"])
def test_a_jpeg_that_lacks_more_than_its_end_marker(options, lacking):
    whole = Path(write("a.jpg", noisy(scene()), quality=92, **options)).read_bytes()
    Path("a.jpg").write_bytes(whole[: whole.rindex(b"\xff\xda")] if lacking == "the last scan" else whole[:-lacking])
    assert "damaged" in refusal(1, "a.jpg", "-o", "out.png")


def test_paths_that_lead_nowhere():
    assert "missing.png: No such file" in refusal(1, "missing.png", "-o", "out.png")
    assert "absent/out.png: No such file" in refusal(1, "in.png", "-o", "absent/out.png")
    assert "in.png/sub/: Not a directory" in refusal(1, "in.png", "-o", "in.png/sub/")
    assert "two?lines.png" in refusal(1, "two\nlines.png", "-o", "out.png")


@pytest.mark.parametrize("extension", ["png", "jpg", "tif", "webp", "gif", "pgm", "svg"])
@pytest.mark.parametrize("lacking", ["most", "one byte"])
def test_a_disk_that_fills_up(extension, lacking):
    output = Path(f"out.{extension}")
    run("in.png", "-o", output)
    room = 100 if lacking == "most" else output.stat().st_size - 1
    assert f"{output}: File too large" in refusal(1, "in.png", "-o", output, **limited(resource.RLIMIT_FSIZE, room))


def test_a_full_device():
    Path("full.png").symlink_to("/dev/full")
    assert "full.png: No space left" in refusal(1, "in.png", "-o", "full.png")
    assert "full.png: No space left" in refusal(1, "in.png", "--measures", "full.png")
    with open("/dev/full", "wb") as full:
        assert "standard output: No space left" in refusal(1, "in.png", "-o", "-", stdout=full)


def test_a_format_that_cannot_hold_the_size():
    write("strip.png", np.zeros((1, 70000), np.uint8))
    for extension in ("jpg", "webp", "gif"):
        assert f"out.{extension}: " in refusal(1, "strip.png", "-o", f"out.{extension}")


def is_writing(process):
    """Whether some bytes have gone into a file of this folder that the process has open."""
    try:
        handles = Path(f"/proc/{process.pid}/fd").iterdir()
        return any(h.readlink().parent == Path.cwd() and h.readlink().name != "big.ppm" and h.stat().st_size for h in handles)
    except OSError:
        return False


@pytest.mark.parametrize("kind", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_kill_while_writing(kind):
    write("big.ppm", noisy(scene(1800, 1200), sigma=30))
    before = contents()
    arguments = [COMMAND, "big.ppm", "-o", "out.png", "--method", "crack", "--iterations", "0", "--depth", "16"]
    with subprocess.Popen(arguments, preexec_fn=lambda: kind == signal.SIGKILL or signal.signal(kind, signal.SIG_DFL)) as process:
        while process.poll() is None and not is_writing(process):
            pass
        process.send_signal(kind)
    assert process.returncode == -kind
    if kind == signal.SIGKILL:
        (draft,) = Path().glob(".edge-relax-*")
        draft.unlink()
    assert contents() == before


def test_an_output_keeps_its_permissions_and_links():
    Path("out.png").chmod(0o600)
    Path("link.png").symlink_to("out.png")
    run("in.png", "-o", "link.png")
    assert Path("link.png").is_symlink()
    assert Path("out.png").stat().st_mode & 0o777 == 0o600
    assert_same(read("out.png"), edges("in.png"))


def png_header(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(1000))) + chunk(b"IEND", b"")


@pytest.mark.parametrize("size", [(40000, 40000), (65536, 65536), (9000000, 9000000)])
@pytest.mark.parametrize("extension", ["png", "ppm", "bmp"])
def test_the_size_limit(size, extension):
    bmp = b"BM" + struct.pack("<4I2i2H24x", 60, 0, 54, 40, *size, 1, 24)
    Path(f"huge.{extension}").write_bytes({"png": png_header(*size), "ppm": b"P6 %d %d 255\n123" % size, "bmp": bmp}[extension])
    message = refusal(1, f"huge.{extension}", "-o", "out.png", **limited(resource.RLIMIT_CPU, 5))
    assert "limit of 1000 megapixels" in message
    assert "would need" in message


@pytest.mark.parametrize("kind", [resource.RLIMIT_AS, resource.RLIMIT_DATA])
def test_the_memory_at_hand(kind):
    Path("large.png").write_bytes(png_header(20000, 20000))
    message = refusal(1, "large.png", "-o", "out.png", **limited(kind, 1 << 30))
    assert "large.png: A picture of 20000 x 20000 pixels needs" in message
    assert "GB of memory" in message


@pytest.mark.parametrize("result", ["probability", "regions"])
def test_every_cap_on_memory_gives_the_result_or_says_what_is_needed(result):
    write("big.png", scene(2400, 1600))
    wanted, outcomes = edges("big.png", "--result", result), set()
    for megabytes in range(40, 400, 30):
        cap = limited(resource.RLIMIT_DATA, megabytes << 20)
        done = attempt("big.png", "-o", "out.png", "--result", result, "--threads", 2, **cap)
        outcomes.add(done.returncode)
        if done.returncode == 0:
            assert_same(read("out.png"), wanted)
        else:
            assert (done.returncode, b"needs" in done.stderr) == (1, True), (megabytes, done.stderr)
    assert outcomes == {0, 1}


def test_peak_memory_is_within_24_bytes_a_pixel():
    write("big.ppm", np.tile(noisy(scene(600, 400)), (10, 10, 1)))
    # A child's peak counts the process that it was forked from, so a small one stands between.
    meter = "import os, sys; print(os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[2].ru_maxrss)"
    kilobytes = int(subprocess.check_output([sys.executable, "-c", meter, COMMAND, "big.ppm", "-o", "big.pgm"]))
    assert read("big.pgm").shape == (4000, 6000)
    assert kilobytes * 1024 <= 24 * 6000 * 4000
