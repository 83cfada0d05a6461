"""Many files, and pipes."""

import io
import os
import pty
import resource
import shutil
import subprocess
from pathlib import Path

import pytest
from command import COMMAND, assert_same, attempt, edges, noisy, read, refusal, run, scene, write


@pytest.fixture
def inputs():
    return [write(f"shot {i}.v2.{('png', 'tif', 'ppm')[i % 3]}", noisy(scene(60 + 9 * i, 70), i)) for i in range(7)]


def assert_all_done(inputs, extension="png"):
    assert sorted(os.listdir("out")) == [f"{Path(name).stem}.{extension}" for name in inputs]
    for name in inputs:
        assert_same(read(f"out/{Path(name).stem}.{extension}"), edges(name))


@pytest.mark.parametrize("threads", [1, 3, 16])
def test_a_batch_gives_what_single_runs_give(inputs, threads):
    run(*inputs, "-o", "out", "--threads", threads)
    assert_all_done(inputs)


def test_one_file_into_a_folder(inputs):
    run(inputs[0], "-o", "out/", "--format", "pgm")
    run(inputs[1], "-o", "out", "--format", "pgm")
    assert_all_done(inputs[:2], "pgm")
    run(inputs[0], "-o", "deep/er/", "--result", "paths")
    assert os.listdir("deep/er") == ["shot 0.v2.svg"]


def test_a_folder_stands_for_its_pictures(inputs):
    Path("shots/inner.png").mkdir(parents=True)
    inputs[0] = Path(inputs[0]).rename("shot 0.v2.PNG").name
    for name in inputs:
        shutil.copy(name, "shots")
    for other in ("shot 0.v2.nef", "notes.txt", "plot.svg", "._shot 1.v2.tif", "inner.png/in.png"):
        shutil.copy("in.png", f"shots/{other}")
    run("shots", "-o", "out")
    assert_all_done(inputs)


def test_a_folder_of_one_picture_is_a_batch_too():
    run(".", "-o", "out")
    assert_all_done(["in.png"])
    assert "need a folder" in refusal(2, ".", "-o", "one.png")


@pytest.mark.parametrize(
    ("pattern", "chosen"), [("shot*", range(7)), ("./*t ?.v2.tif", [1, 4]), ("s*b/*/*.ppm", [2, 5]), ("{}/sub/d??p", range(7))]
)
def test_wildcards_that_the_shell_left(inputs, pattern, chosen):
    Path("sub/deep").mkdir(parents=True)
    for name in inputs:
        shutil.copy(name, "sub/deep")
    shutil.copy("in.png", "sub/deep/.hidden.ppm")
    run(pattern.format(Path.cwd()), "-o", "out")
    assert_all_done([inputs[i] for i in chosen])


def test_a_name_that_exists_is_no_pattern():
    run(write("i*.png", scene(40, 50)), "-o", "out/")
    assert_all_done(["i*.png"])


def test_a_pattern_finds_names_that_are_not_unicode():
    shutil.copy("in.png", b"caf\xe9.png")
    run("caf?.png", "-o", "out/")
    assert os.listdir(b"out") == [b"caf\xe9.png"]


@pytest.mark.parametrize(("name", "cause"), [("empty", "empty: This folder holds no pictures"), ("*.gif", "*.gif: No file has")])
def test_inputs_that_stand_for_nothing(name, cause):
    Path("empty").mkdir()
    assert cause in refusal(1, name, "-o", "out/")
    assert not Path("out").exists()
    assert attempt(name, "in.png", "-o", "out").returncode == 1
    assert_all_done(["in.png"])


def test_a_batch_goes_on_past_bad_files(inputs):
    Path("cut.png").write_bytes(Path("in.png").read_bytes()[:900])
    Path("text.png").write_text("words")
    done = attempt("cut.png", *inputs[:3], "missing.png", "text.png", *inputs[3:], "-o", "out", "--threads", 4)
    assert done.returncode == 1
    lines = done.stderr.decode().splitlines()
    causes = ["cut.png: The file is damaged", "missing.png: No such file", "text.png: This is not", "3 of 10 files failed"]
    assert all(cause in line for cause, line in zip(causes, lines, strict=True))
    assert_all_done(inputs)


def test_files_that_fit_in_memory_only_one_at_a_time():
    inputs = [write(f"{i}.png", scene(2000 + i, 1500)) for i in range(3)]
    run(*inputs, "-o", "out", "--threads", 3, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (280 << 20,) * 2))
    assert_all_done(inputs)


def test_a_long_batch_keeps_no_file_open():
    inputs = [write(f"{i}.{('png', 'ppm', 'jpg', 'tif')[i % 4]}", scene(30, 20)) for i in range(200)]
    run(*inputs, "-o", "out", "--threads", 2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (24, 24)))
    assert len(os.listdir("out")) == 200


def test_finished_files_are_skipped(inputs):
    run(*inputs[:3], "-o", "out")
    finished = os.stat("out/shot 0.v2.png")
    write(inputs[1], scene(90, 40))
    os.utime("out/shot 1.v2.png", (0, 0))
    run(*inputs, "-o", "out", "--skip-finished")
    assert os.path.samestat(os.stat("out/shot 0.v2.png"), finished)
    assert_all_done(inputs)


@pytest.mark.parametrize(
    "arguments",
    ["in.png -o in.png", "in.png -o ./sub/../in.png", "in.png -o link.png", "link.png -o in.png", "in.png -o hard.png",
     "in.png -o .", "sub/in.jpg in.png -o ./", "in.png --measures in.png", "in.png -o here/", ". -o here", "*.png -o .",
     "sub/in.jpg -o in.png --method crack --conditionals-from in.png"],
)  # fmt: skip
def test_an_input_is_never_overwritten(arguments):
    Path("sub").mkdir()
    write("sub/in.jpg", scene())
    Path("link.png").symlink_to("in.png")
    Path("here").symlink_to(".")
    os.link("in.png", "hard.png")
    assert "would overwrite the input" in refusal(2, *arguments.split())


def test_a_redirected_input_is_never_overwritten():
    with open("in.png", "rb") as source:
        assert "would overwrite" in refusal(2, "-", "-o", "in.png", stdin=source)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("in.png in.jpg -o out", "in.png and in.jpg would share the output out/in.png"),
     ("in.png sub/in.png -o out", "would share"), ("in.png -o a.png --measures ./a.png", "would share"),
     ("in.png -o - --measures -", "would share"), ("in.png b.png -o one.png", "need a folder"),
     ("in.png b.png -o -", "need a folder"), ("in.png - -o out", "no name"), ("in.png b.png -o out --measures m", "one input")],
)  # fmt: skip
def test_outputs_that_clash(arguments, cause):
    assert cause in refusal(2, *arguments.split())
    assert not Path("out").exists()


@pytest.mark.parametrize("source", ["png", "jpg", "tif", "webp", "gif", "ppm"])
@pytest.mark.parametrize("target", ["png", "tif", "pgm"])
def test_pipes(source, target):
    path = write(f"a.{source}", noisy(scene(300, 200)))
    assert_same(read(io.BytesIO(run("-", "-o", "-", "--format", target, input=Path(path).read_bytes()))), edges(path))


def test_named_pipes_and_devices():
    subprocess.run(["bash", "-c", '"$0" <(cat in.png) -o /dev/stdout --format png | cat > out.png', COMMAND], check=True)
    assert_same(read("out.png"), edges("in.png"))


def on_a_terminal(*arguments, stream):
    screen, terminal = pty.openpty()
    done = attempt(*arguments, **{stream: terminal})
    os.write(terminal, b"end")
    shown = b""
    while not shown.endswith(b"end"):
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    return done, shown.decode().removesuffix("end")


def test_progress_shows_on_a_terminal_and_is_wiped(inputs):
    done, shown = on_a_terminal(*inputs, "-o", "out", stream="stderr")
    assert done.returncode == 0
    assert "3 of 7 files" in shown
    assert "100%  7 of 7 files" in shown
    assert shown.split("\r")[-2].isspace()


def test_a_picture_is_not_sent_to_a_terminal():
    done, shown = on_a_terminal("in.png", "-o", "-", stream="stdout")
    assert (done.returncode, shown) == (2, "")


def test_gnu_parallel(inputs, tmp_path):
    line = "printf '%s\\0' shot* | parallel -0 -n 3 edge-relax --threads 1 --skip-finished -o out/ {}"
    environment = os.environ | {"PATH": f"{COMMAND.parent}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    subprocess.run(line, shell=True, check=True, env=environment)
    assert_all_done(inputs)
