"""Real child processes, and real kills."""

import signal
import sys

import pytest

import glossator

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These tests send POSIX signals")


def papers(*orders):
    """The largest paper is read first, so these are read in order."""
    return {f"{n}.txt": order + "\n" * (99 - 20 * n) for n, order in enumerate(orders)}


def test_a_worker_gives_what_read_gives(write, library, example):
    folder = write({example.name: example.read_bytes()})
    assert library.index(folder).stored == 1
    analysis = glossator.read(example)
    assert library.analysis(example.name) == analysis
    assert library.symbols() == {example.name: analysis.symbols}


def test_a_paper_that_hangs_crashes_or_swells_is_named_and_the_rest_go_on(gates, write, library):
    folder = write(papers("spin forever", "crash", "raise oops", "fine"))
    report = library.index(folder, jobs=1, timeout=3)
    assert [paper.failure for paper in library.papers()] == [
        "took over the time limit of 3 s",
        "the worker crashed with SIGSEGV",
        "crashed with ZeroDivisionError('oops')",
        None,
    ]
    assert str(report) == "1 stored, 0 skipped, 3 failed"
    report = library.index(write({"big.txt": "swell"}) / "big.txt", memory=300)
    assert list(report.failed.values()) == ["needed over the memory limit of 300 MB"]


def test_a_killed_worker_costs_one_paper_until_the_rerun(gates, start, write, library, stored):
    folder = write(papers("fine", "wait worker", "fine"))
    indexer = start("glossator", "index", folder, "--library", library.path, "--jobs", 1)
    gates.reached("worker")[0].kill()
    out, err = indexer.communicate()
    assert (indexer.returncode, out) == (1, "2 stored, 0 skipped, 1 failed\n")
    assert "1.txt: the worker was killed by SIGKILL" in err
    gates.open("worker")
    assert str(library.index(folder)) == "1 stored, 2 skipped, 0 failed"
    assert stored() == ["0.txt", "1.txt", "2.txt"]


@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_killed_indexer_loses_nothing(gates, start, write, library, stored, name):
    folder = write(papers("fine", f"wait {name}", "fine"))
    indexer = start(
        *("glossator", "index", folder, "--library", library.path, "--jobs", 1),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    worker, _ = gates.reached(name)
    gates.until(library.papers)
    indexer.send_signal(signal.Signals[name])
    assert "Traceback" not in indexer.communicate()[1]
    assert gates.ended(worker)
    assert stored() == ["0.txt"]
    gates.open(name)
    assert str(library.index(folder, jobs=1)) == "2 stored, 1 skipped, 0 failed"


def test_a_file_size_limit_gives_one_line(gates, start, write, library, stored):
    import resource

    folder = write({f"{n}.txt": "fine" for n in range(40)})
    indexer = start(
        *("glossator", "index", folder, "--library", library.path, "--jobs", 1),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
    )
    *_, line = indexer.communicate()[1].splitlines()
    assert indexer.returncode == 1
    assert line.startswith("glossator: ") and "the disk is full" in line
    assert 0 < len(stored()) < 40
