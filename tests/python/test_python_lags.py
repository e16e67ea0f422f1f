"""Time series from Python."""

from pathlib import Path

import pandas
import pytest

import sepset

POND = Path(__file__).resolve().parents[2] / "examples/pond.csv"


def test_a_shuffled_frame_and_loaded_data_give_the_same_answers():
    frame = pandas.read_csv(POND, parse_dates=["day"]).sample(frac=1, random_state=1)
    data = sepset.Data(POND, time="day", lags=2)
    graph = sepset.learn(frame, time="day", lags=2).graph
    assert graph == sepset.learn(data).graph
    assert set(graph.parents("level")) == {"rain:1", "level:1"}
    direct = sepset.test(frame, "level", "algae:2", ["level:1"], time="day", lags=2)
    assert direct.p == pytest.approx(sepset.test(data, "level", "algae:2", ["level:1"]).p)
    assert sepset.fit(data, graph).df == 6 + 4 * 8 - 5
