"""A failure of the input or of the machine ends in a message and status 2, and damages no file."""

import gzip
import os
import shutil
import signal
import subprocess
import time
from resource import RLIMIT_AS, RLIMIT_FSIZE

import pytest

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
MB = 1 << 20
OLD = "an earlier result\n"
FILES = {
    "t.csv": "a,b\n" + "".join(f"{i % 7}.5,{i * i % 11}.25\n" for i in range(60)),
    "m.cov.txt": "100\na b\n1.0\n.25 1.0\n",
    "g.graph": "a -> b\nb -> c\nc -> d\n",
    "g.json": '{"edges": [{"from": "a", "to": "b", "type": "->"}]}',
    "n.bif": "variable a { type discrete [2] { y, n }; }\nprobability (a) { table .5, .5; }\n",
    "k.txt": "/knowledge\nforbiddirect\na b\n",
    "k.csv": "from,to\na,b\n",
}
# One for each way in which a command writes.
WRITERS = [
    "learn t.csv",
    "learn t.csv --json",
    "test t.csv a b",
    "fit t.csv g.json",
    "simulate g.graph --rows 100000",
    "simulate n.bif --rows 3",
    "members g.graph",
    "members g.graph --count",
    "independences g.graph --json",
    "convert g.graph --to graphml",
]


@pytest.fixture(autouse=True)
def _inputs(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def harmless_error(sepset, command, output, **options):
    """Return the message of a command that must fail and leave its folder as it was."""
    (sepset.folder / output).write_text(OLD)
    before = contents(sepset.folder)
    message = sepset.error(*command.split(), "-o", output, **options)
    assert contents(sepset.folder) == before
    return message


def damaged_copies(text):
    """Two members, as bgzip and `cat` make them. The first ends with a line."""
    cut = text.rfind("\n", 0, -1) + 1
    first, second = gzip.compress(text[:cut].encode()), gzip.compress(text[cut:].encode())
    whole = first + second
    cuts = [2, len(first) - 12, len(first) + 1, len(whole) - 1]
    flips = [11, len(first), len(whole) - 6]
    flipped = [whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in flips]
    return whole, [whole[:at] for at in cuts] + flipped


@pytest.mark.parametrize(
    "command",
    [
        "learn t.csv.gz",
        "learn m.cov.txt.gz",
        "convert g.graph.gz",
        "convert g.json.gz",
        "simulate n.bif.gz --rows 3",
        "learn t.csv --knowledge k.txt.gz",
        "learn t.csv --forbid k.csv.gz",
    ],
)
def test_damaged_gzip(sepset, command):
    [name] = [word for word in command.split() if word.endswith(".gz")]
    whole, copies = damaged_copies(FILES[name.removesuffix(".gz")])
    (sepset.folder / name).write_bytes(whole)
    sepset(*command.split())
    for copy in copies:
        (sepset.folder / name).write_bytes(copy)
        message = harmless_error(sepset, command, "out.txt")
        assert f"{name}: the gzip data are cut short or damaged" in message


def save_correlations(sepset, size, entry):
    names = " ".join(f"v{i}" for i in range(size))
    rows = [" ".join([*(entry(i, j) for j in range(i)), "1"]) for i in range(size)]
    (sepset.folder / "m.cov.txt").write_text("\n".join(["5000", names, *rows]))


@pytest.mark.parametrize("size", [3, 400])
@pytest.mark.parametrize(
    "command", ["learn m.cov.txt", "test m.cov.txt v0 v1", "fit m.cov.txt v0;"]
)
def test_covariance_that_no_data_can_have(sepset, command, size):
    # Each pair is possible, and the least eigenvalue is -0.05.
    last = size - 1
    block = {(1, 0): ".90", (last, 0): ".90", (last, 1): ".50"}
    save_correlations(sepset, size, lambda i, j: block.get((i, j), "0"))
    message = harmless_error(sepset, command, "out.txt")
    assert "not positive semidefinite" in message
    assert f"'v{last}'" in message


def test_rounding_alone_is_no_fault_of_a_covariance(sepset):
    # The singular matrix with -1/199 throughout rounds to one with an eigenvalue of -0.99.
    save_correlations(sepset, 200, lambda i, j: f"{-1 / 199:.2f}")
    assert sepset.json("test", "m.cov.txt", "v0", "v1")["testable"]


@pytest.mark.parametrize("command", [*WRITERS, "learn t.csv --evidence", "--help", "--version"])
def test_full_or_closed_standard_output(sepset, command):
    with open("/dev/full", "wb") as full:
        assert "standard output: No space left" in sepset.error(*command.split(), stdout=full)
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed:
        assert "standard output: Broken pipe" in sepset.error(*command.split(), stdout=closed)


@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize("output", ["out.txt", "out.txt.gz"])
def test_full_disk(sepset, command, output):
    message = harmless_error(sepset, command, output, limits={RLIMIT_FSIZE: 1})
    assert f"cannot write {output}: File too large" in message
    (sepset.folder / output).unlink()
    (sepset.folder / output).symlink_to("/dev/full")
    assert "No space left" in sepset.error(*command.split(), "-o", output)


@needs_graphviz
@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("convert g.graph", "out.svg"),
        ("convert g.graph", "out.png"),
        ("compare g.graph g.graph", "out.pdf"),
        ("learn t.csv", "out.html"),
    ],
)
def test_full_disk_under_a_picture(sepset, command, output):
    sepset(*command.split(), "-o", output)
    size = (sepset.folder / output).stat().st_size
    for room in (1, size - 100):
        assert "too large" in harmless_error(sepset, command, output, limits={RLIMIT_FSIZE: room})


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "install the package graphviz"),
        ("echo '<svg'; echo 'no fonts' >&2; exit 1", "`dot` said: no fonts"),
        ("echo '<svg'; kill -KILL $$", "ended by signal 9"),
        ("exit 0", "failed without a message"),
    ],
)
@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("convert g.graph", "out.png"),
        ("convert g.graph --layout-from g.graph", "out.dot"),
        ("compare g.graph g.graph", "out.svg"),
        ("learn t.csv", "out.html"),
    ],
)
def test_missing_or_failing_dot(sepset, monkeypatch, command, output, script, cause):
    monkeypatch.setenv("PATH", str(sepset.folder))
    if script:
        (sepset.folder / "dot").write_text(f'#!/bin/sh\n[ "$1" = -V ] && exit 0\n{script}\n')
        (sepset.folder / "dot").chmod(0o755)
    assert cause in harmless_error(sepset, command, output)


def test_a_learned_graph_is_shown_if_it_cannot_be_written(sepset):
    message = harmless_error(sepset, "learn t.csv", "out.json", limits={RLIMIT_FSIZE: 1})
    assert sepset("learn", "t.csv").stdout in message


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_file_behind(sepset, ending):
    (sepset.folder / "out.csv").write_text(OLD)
    before = contents(sepset.folder)
    command = [sepset.path, "simulate", "g.graph", "--rows", "1000000000", "-o", "out.csv"]
    process = subprocess.Popen(
        command, cwd=sepset.folder, preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL)
    )
    try:
        while process.poll() is None and not is_being_written(sepset.folder):
            time.sleep(0.01)
        process.send_signal(ending)
        assert process.wait(timeout=60) == -ending
    finally:
        process.kill()
    assert contents(sepset.folder) == before


def is_being_written(folder):
    try:
        return any(path.stat().st_size > 0 for path in folder.glob(".sepset-*"))
    except FileNotFoundError:  # the trial of whether the folder is writable
        return False


def least_memory(sepset):
    """The megabytes in which the program starts, and one to spare."""
    for size in range(8, 1000):
        if sepset("--version", status=None, limits={RLIMIT_AS: size * MB}).returncode == 0:
            return size + 1
    pytest.skip("the program does not start under a limit on memory")


@pytest.mark.parametrize(
    ("source", "command", "output"),
    [
        ("big.csv", "learn big.csv --search stable --threads 1", "out.graph"),
        ("big.csv", "learn big.csv --search stable --threads 2", "out.graph"),
        ("big.csv", "learn big.csv --columns X01 X02 X03 --bootstrap 2 --threads 2", "out.graph"),
        ("big.csv.gz", "test big.csv.gz X01 X02 --threads 2", "out.txt.gz"),
        ("big.json", "convert big.json", "out.json"),
        ("big.graphml", "convert big.graphml", "out.graph"),
        ("big.graph", "convert big.graph", "out.graphml"),
    ],
)
def test_exhausted_memory(sepset, source, command, output):
    """With ever more memory, each run fails cleanly until one gives the whole result."""
    graph = ["random", "--class", "dag", "--degree", 2, "--nodes"]
    if ".csv" in source:
        sepset("simulate", sepset(*graph, 30).stdout, "--rows", 5000, "-o", source)
    else:
        sepset(*graph, 10_000, "-o", source)
    arguments = [*command.split(), "-o", output]
    sepset(*arguments)
    whole = contents(sepset.folder)
    (sepset.folder / output).write_text(OLD)
    before = contents(sepset.folder)
    least = least_memory(sepset)
    for size in range(least, 1000):
        done = sepset(*arguments, status=None, limits={RLIMIT_AS: size * MB})
        if done.returncode == 0:
            break
        assert done.returncode == 2, done.stderr
        assert "out of memory" in done.stderr
        assert contents(sepset.folder) == before
    assert size > least
    assert contents(sepset.folder) == whole


def test_standard_input_serves_one_argument(sepset):
    for command in ("fit - -", "equivalent - -", "learn - --knowledge -"):
        assert "cannot both be standard input" in sepset.error(*command.split())
