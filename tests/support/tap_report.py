"""A pytest plug-in that prints TAP, which Meson reads case by case."""

cases = 0


def _emit(report):
    global cases
    cases += 1
    name = report.nodeid.replace("#", "")
    print(f"{'not ok' if report.failed else 'ok'} {cases} - {name}{' # SKIP' if report.skipped else ''}")
    if report.failed:
        for line in f"{report.longreprtext}\n{report.capstdout}\n{report.capstderr}".splitlines():
            print(f"# {line}")


def pytest_runtest_logreport(report):
    if report.when == "call" or not report.passed:
        _emit(report)


def pytest_collectreport(report):
    if not report.passed:
        _emit(report)


def pytest_unconfigure():
    print(f"1..{cases}")
