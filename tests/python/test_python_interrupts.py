"""Ctrl-C reaches long calls, and iterators hold no more than they must."""

import collections
import itertools
import multiprocessing
import os
import signal
import threading

import pytest

import sepset


def clique(size, mark):
    return sepset.Graph((f"X{a}", mark, f"X{b}") for a, b in itertools.combinations(range(size), 2))


def exhaust(items):
    collections.deque(items, maxlen=0)


def wide():
    return sepset.random_graph("mamp", 40_000, 2)


@pytest.mark.parametrize(
    "call",
    [
        lambda: sepset.simulate("A -> B", 10**9, output=os.devnull),
        lambda: exhaust(sepset.sets(clique(60, "<->"))),
        lambda: exhaust(sepset.members(clique(14, "->"))),
        lambda: sepset.equivalent(wide(), wide(), method="pairwise"),
    ],
)
def test_ctrl_c_ends_a_call_that_would_take_minutes(call):
    timer = threading.Timer(0.5, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()
    assert sepset.count_members("A -> B") == 2


@pytest.mark.parametrize(
    "draw",
    [lambda graph, folder: graph.save(folder / "g.png"), lambda graph, _: graph.to_text("svg")],
)
def test_ctrl_c_ends_graphviz(draw, tmp_path, monkeypatch):
    """This `dot` presses Ctrl-C, and would then take an hour."""
    dot = tmp_path / "dot"
    dot.write_text(f"#!/bin/sh\necho $$ >'{dot}.pid'\nkill -INT {os.getpid()}\nexec sleep 3600\n")
    dot.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(KeyboardInterrupt):
        draw(sepset.Graph("A -> B"), tmp_path)
    assert not os.path.exists(f"/proc/{int(dot.with_suffix('.pid').read_text())}")


def test_an_interrupted_score_gives_the_unfinished_graph():
    calls = itertools.count()

    def score(child, parents):
        if next(calls) == 3:
            signal.raise_signal(signal.SIGINT)
        return -len(parents)

    with pytest.warns(sepset.SepsetWarning, match="unfinished"):
        result = sepset.learn_from_score(list("ABCD"), score)
    assert (result.finished, result.graph.edges) == (False, [])


def test_iterators_can_be_interleaved_and_abandoned():
    graph = clique(12, "<->")
    whole = list(sepset.sets(graph))
    assert len(whole) == 2**12 - 1
    assert list(zip(sepset.sets(graph), sepset.sets(graph), strict=True)) == [(s, s) for s in whole]
    before = len(os.listdir("/proc/self/task"))
    assert [next(sepset.sets(graph)) for _ in range(50)] == [whole[0]] * 50
    assert len(os.listdir("/proc/self/task")) < before + 10


def test_a_limit_of_a_list_is_raised_at_once():
    with pytest.raises(sepset.Error, match="20"):
        sepset.independences(clique(21, "->"), all=True)


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_an_iterator_in_a_forked_process_raises_and_does_not_hang():
    items = sepset.sets(clique(30, "<->"))

    def go_on():
        with pytest.raises(sepset.Error, match="forked"):
            exhaust(items)

    child = multiprocessing.get_context("fork").Process(target=go_on)
    child.start()
    child.join()
    assert child.exitcode == 0
    assert len(list(itertools.islice(items, 3000))) == 3000
