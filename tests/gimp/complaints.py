"""The plug-in must leave no warning in GIMP's log."""

import re


def assert_no_complaints(session, start):
    # Every plug-in of GIMP 3.0 may find the pipe closed as it ends. GIMP 3.2 itself misses an input device in Xvfb.
    harmless = r".*gimp_flush.*Broken pipe|gimp: .*gimp_device_info_get_device.*"
    log = re.sub(harmless, "", session.log.read_bytes()[start:].decode())
    assert not re.search(r"\(edge-relax:\d+\)|Gimp[-\w]*-CRITICAL|inconsistent state|fatal error", log), log
