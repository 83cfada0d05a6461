"""Installing outside the checkout: for one user, under a prefix, and as a library."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import images
import numpy as np
import pytest
from command import BUILD, SOURCE, assert_same, contents, edges, read
from gi.repository import Gimp, Gio
from harness import Session

NAME = "org.gimp.GIMP.Plugin.EdgeRelax"


def as_user(*command, status=0, **variables):
    """Runs a command with a home folder of its own, and returns what it prints."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "GIMP3_"))}
    Path("my home").mkdir(exist_ok=True)
    environment |= {"HOME": str(Path("my home").resolve()), **variables}
    done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    archive = subprocess.check_output([SOURCE / "scripts/package", folder, BUILD], text=True).strip()
    subprocess.run(["tar", "-C", folder, "-xf", archive], check=True)
    return Path(archive.removesuffix(".tar.gz"))


def main_job(path):
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(path))
    (layer,) = image.get_layers()
    made = images.read(images.relax(layer))
    images.add_filter(layer, "relax:edges", merge=True)
    return made, images.read(layer)


def assert_works_and_goes(installer):
    home, wanted = Path("my home").resolve(), edges("in.png")
    as_user(home / ".local/bin/edge-relax", "in.png", "-o", "installed.png")
    assert_same(read("installed.png"), wanted)
    (profile,) = home.glob(".config/GIMP/3.*")
    assert {"de", "es", "fr"} <= {path.parts[-3] for path in profile.glob("plug-ins/edge-relax/locale/*/*/*.mo")}

    installed = set(contents(home))
    shutil.copy(installer, "install")
    shutil.rmtree(installer.parents[installer.parent.name == "scripts"])
    with Session(home, plug_in=False, environment={"GIMP3_DIRECTORY": str(profile)}) as gimp:
        for found in gimp.call(main_job, str(Path("in.png").resolve())):
            assert_same(found, wanted)
    others = set(contents(home)) - installed
    as_user("./install", "--remove")
    assert set(contents(home)) == others


def test_from_the_archive(unpacked):
    installer = Path(shutil.copytree(unpacked, "download")).resolve() / "install"
    for _ in range(2):
        assert "Warning" not in as_user(installer)
    assert_works_and_goes(installer)


def test_from_a_clone():
    shutil.copytree(SOURCE, "origin", ignore=shutil.ignore_patterns("build", "build-*", ".*", BUILD.name))
    git = ["git", "-C", "origin", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        as_user(*git, *step)
    as_user("git", "clone", Path("origin").resolve().as_uri(), "clone")
    shutil.rmtree("origin")
    installer = Path("clone/scripts/install").resolve()
    as_user(installer)
    assert_works_and_goes(installer)


def path_with(own_gimp, flatpak_apps=""):
    for name, output in {"gimp-console": f"GNU Image Manipulation Program version {own_gimp}", "flatpak": flatpak_apps}.items():
        Path(name).write_text(f"#!/bin/sh\necho '{output}'\n")
        Path(name).chmod(0o755)
    return f"{Path.cwd()}:{os.environ['PATH']}"


@pytest.mark.parametrize(
    ("version", "existing", "variables", "chosen"),
    [
        ("3.2.0", [], {}, ".config/GIMP/3.2"),
        ("3.0.4", ["2.10", "3.0", "3.2"], {}, ".config/GIMP/3.0"),
        ("3.0.4", ["3.2"], {}, ".config/GIMP/3.0"),
        ("3.2.0", ["3.0"], {}, ".config/GIMP/3.0"),
        ("2.10.34", ["2.10", "3.2", "3.10"], {}, ".config/GIMP/3.10"),
        ("3.0.4", ["3.0"], {"GIMP3_DIRECTORY": "mine"}, "mine"),
    ],
)
def test_the_profile_is_found(unpacked, version, existing, variables, chosen):
    for name in existing:
        Path("my home/.config/GIMP", name).mkdir(parents=True)
    as_user(unpacked / "install", PATH=path_with(version), **variables)
    assert list(Path("my home").rglob("plug-ins/edge-relax/edge-relax")) == [
        Path("my home", chosen, "plug-ins/edge-relax/edge-relax")
    ]
    as_user(unpacked / "install", "--remove", **variables)
    assert not contents(Path("my home"))


@pytest.mark.parametrize(("own", "existing"), [("2.10.34", []), ("3.0.4", ["3.0", "3.2"]), ("3.2.0", ["3.2"])])
def test_flatpaks_gimp_gets_the_plug_in_and_the_filter(unpacked, own, existing):
    home = Path("my home").resolve()
    for name in existing:
        (home / ".config/GIMP" / name).mkdir(parents=True)
    as_user(unpacked / "install", PATH=path_with(own, "org.gimp.GIMP.Other\t3.8\norg.gimp.GIMP\t3.2.6"))
    assert sorted(path.parts[-4] for path in home.rglob("plug-ins/edge-relax/edge-relax")) == (existing or ["3.2"])
    shutil.rmtree(home / ".local/share/gegl-0.4")
    assert "relax:edges" in as_user("gegl", "--list-all", XDG_DATA_HOME=str(home / ".var/app/org.gimp.GIMP/data"))
    as_user(unpacked / "install", "--remove")
    assert not list(home.rglob("*relax*"))


def test_the_installed_filter_speaks_the_users_language(unpacked):
    as_user(unpacked / "install")
    as_user("localedef", "-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8")
    script = "import locale; locale.setlocale(locale.LC_ALL, '')\n"
    script += "import gi; gi.require_version('Gegl', '0.4'); from gi.repository import Gegl; Gegl.init(None)\n"
    script += "print(Gegl.Operation.find_property('relax:edges', 'method').blurb)"
    english = as_user(sys.executable, "-c", script, LC_ALL="C.UTF-8").strip()
    german = as_user(sys.executable, "-c", script, LC_ALL="de_DE.UTF-8", LOCPATH=str(Path.cwd()), LANGUAGE="de").strip()
    assert german != english
    assert german in (SOURCE / "po/de.po").read_text()


def test_old_settings_are_left_for_gimp_to_take_over(unpacked):
    Path("my home/.config/GIMP/2.10").mkdir(parents=True)
    assert "Start GIMP 3 once" in as_user(unpacked / "install", status=1)
    assert os.listdir("my home/.config/GIMP") == ["2.10"]


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("staged")
    subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir", folder], check=True)
    return folder


def test_meson_installs_everything_under_the_prefix(staged):
    (command,) = staged.rglob("bin/edge-relax")
    prefix = command.parents[1]
    assert set(contents(staged)) == set(contents(prefix))
    for part in (
        "plug-ins/edge-relax/edge-relax",
        "gegl-0.4/relax-edges.so",
        "man1/edge-relax.1",
        f"metainfo/{NAME}.metainfo.xml",
    ):
        assert len(list(prefix.rglob(part))) == 1


def test_the_library_example_builds_with_pkg_config(staged):
    (description,) = staged.rglob("edge-relax.pc")
    flags = as_user(
        "pkg-config",
        "--cflags",
        "--libs",
        "edge-relax",
        PKG_CONFIG_PATH=str(description.parent),
        PKG_CONFIG_SYSROOT_DIR=str(staged),
    )
    compiler = json.loads((BUILD / "meson-info/intro-compilers.json").read_text())["host"]["c"]["exelist"]
    as_user(*compiler, "-Wall", "-Werror", SOURCE / "docs/library-example.c", *shlex.split(flags), "-o", "example")
    paper = np.array([[mark == "." for mark in line] for line in as_user("./example").splitlines()], np.uint8)
    count, labels = cv2.connectedComponents(paper, connectivity=4)
    assert count == 3  # the outline, the inside and the outside
    assert 260 < (labels == labels[16, 16]).sum() < 350


def test_the_appstream_metadata_validates():
    """The project has no site to name."""
    as_user("appstreamcli", "validate", "--no-net", "--override=url-homepage-missing=info", SOURCE / f"data/{NAME}.metainfo.xml")


def test_the_flatpak_manifest_fits_the_build():
    manifest = json.loads((SOURCE / f"data/{NAME}.json").read_text())
    assert f"<id>{manifest['id']}</id>" in (SOURCE / f"data/{NAME}.metainfo.xml").read_text()
    (module,) = manifest["modules"]
    prefix = manifest["build-options"]["prefix"]
    as_user(
        "meson", "setup", "flatpak", SOURCE / "data" / module["sources"][0]["path"], f"--prefix={prefix}", *module["config-opts"]
    )
    installed = json.loads(Path("flatpak/meson-info/intro-installed.json").read_text()).values()
    for path in installed:
        Path("root" + path).parent.mkdir(parents=True, exist_ok=True)
        Path("root" + path).touch()
    as_user("sh", "-c", *module["post-install"], FLATPAK_DEST="root" + prefix)
    assert Path("root" + prefix, "plug-ins/edge-relax/edge-relax").exists()
    assert Path("root" + prefix, f"share/metainfo/{NAME}.metainfo.xml").exists()
