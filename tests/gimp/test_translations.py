"""The template and each translation cover every string in the sources. po/update mends the template."""

import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "po"


@pytest.fixture(scope="module")
def template():
    return subprocess.run([FOLDER / "update", "--print"], check=True, capture_output=True).stdout


def test_the_template_has_every_string(template):
    assert b'msgid "Sensitivity"' in template
    subprocess.run(["msgcmp", "--use-untranslated", FOLDER / "edge-relax.pot", "-"], input=template, check=True)


@pytest.mark.parametrize("language", (FOLDER / "LINGUAS").read_text().split())
def test_each_translation_is_complete_and_keeps_its_placeholders(language, template, tmp_path):
    catalogue = FOLDER / f"{language}.po"
    subprocess.run(["msgcmp", catalogue, "-"], input=template, check=True)
    subprocess.run(["msgfmt", "--check", "--output-file", tmp_path / "checked.mo", catalogue], check=True)
