"""The plug-in must leave no warning in GIMP's log."""

import re


def assert_no_complaints(session, start):
    # Every plug-in of GIMP 3.0 may find the pipe closed as it ends.
    log = re.sub(r".*gimp_flush.*Broken pipe", "", session.log.read_bytes()[start:].decode())
    assert not re.search(r"\(edge-relax:\d+\)|Gimp[-\w]*-CRITICAL|inconsistent state|fatal error", log), log
