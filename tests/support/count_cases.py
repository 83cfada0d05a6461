"""Prints how many TAP cases passed and failed in one of Meson's test logs."""
import json
import sys
from pathlib import Path

lines = [line for test in Path(sys.argv[1]).read_text().splitlines() for line in json.loads(test)["stdout"].splitlines()]
print(sum(line.startswith("ok ") and "# SKIP" not in line for line in lines), sum(line.startswith("not ok ") for line in lines))
