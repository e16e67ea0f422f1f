"""No argument is dropped or misread, and messages name Python's keywords."""

import numpy
import pandas
import pytest

import sepset
from sepset import Graph

CHAIN = Graph("A -> C; B -> C; C -> D")


@pytest.mark.parametrize(
    "call",
    [
        lambda data: sepset.separator(CHAIN, ["A", "B"], "D"),
        lambda data: sepset.separator(CHAIN, "A", []),
        lambda data: sepset.test(data, ["A", "B"], "C"),
        lambda data: sepset.test(data, "A", "C", test=("g2", "mi")),
        lambda data: sepset.test(data, "A", "C", transform=["none", "log"]),
        lambda data: sepset.learn(data, alpha=[0.01, 0.05]),
        lambda data: sepset.learn(data, seed=numpy.arange(3)),
        lambda data: sepset.learn(data, knowledge=["one.txt", "two.txt"]),
        lambda data: sepset.essential(CHAIN, ["dag", "mag"]),
        lambda data: sepset.members(CHAIN, limit=range(1, 3)),
        lambda data: sepset.simulate(CHAIN, [10, 20]),
        lambda data: sepset.random_graph("dag", [5, 6], 2),
    ],
)
def test_several_values_for_one_are_refused(call, frame):
    with pytest.raises(sepset.Error, match="takes one value"):
        call(frame)


def test_every_node_of_a_set_is_used():
    assert sepset.separated(CHAIN, "A", "B")
    assert not sepset.separated(CHAIN, ["A", "D"], "B")
    assert not sepset.separated(CHAIN, "A", "B", (node for node in "D"))


def test_true_is_no_list_of_nodes():
    with pytest.raises(sepset.Error, match="unknown node 'True'"):
        sepset.separated(CHAIN, "A", "B", given=True)


@pytest.mark.parametrize("off", [0, None, False, numpy.False_, ""])
@pytest.mark.filterwarnings("ignore::sepset.SepsetWarning")
def test_flags_follow_pythons_truth(off):
    assert sepset.compare("A -> B", "A -> B", raw=off).shd == 1
    assert sepset.compare("A -> B", "A -> B", raw=1).shd == 0
    table = {"x": ["a", "A", "b", "b"] * 10, "y": ["u", "v"] * 20}
    for flag, levels in ((off, 3), (numpy.True_, 2)):
        read = sepset.learn(table, merge_case=flag, evidence=off).json
        assert read["run"]["data"]["columns"][0]["levels"] == levels
        assert "pairs" not in read
    assert sepset.Tier("A", no_edges_within=off) == sepset.Tier("A")


def test_an_empty_choice_of_columns_is_not_all(frame):
    with pytest.raises(sepset.Error, match="columns= needs at least one"):
        sepset.learn(frame, columns=[])
    assert len(sepset.learn(frame, exclude=[], categorical=[]).graph.nodes) == 5


def test_dicts_name_a_column(frame):
    frame.loc[::20, ["A", "B"]] = 0
    frame.loc[1::40, "A"] = -999
    with pytest.warns(sepset.SepsetWarning, match='A=-999.* missing="COLUMN=VALUE"'):
        answer = sepset.test(frame, "A", "C", test="fisher-z", missing={"A": 0})
    assert answer.rows == len(frame) - 100
    columns = sepset.learn(frame, missing={"A": [0, -999]}).json["run"]["data"]["columns"]
    assert [column["missing"] for column in columns] == [150, 0, 0, 0, 0]
    sexes = frame.assign(sex=["f", "m"] * 1000)
    assert sepset.test(sexes, "C", "D", where={"sex": "f"}).rows == 1000


def test_ordinal_columns_take_their_order_from_a_dict(frame):
    doses = frame.assign(A=numpy.array(["low", "mid", "high"])[numpy.digitize(frame.A, [-1, 1])])
    declared = doses.assign(A=pandas.Categorical(doses.A, ["low", "mid", "high"], ordered=True))
    named = sepset.test(doses, "A", "C", ordinal={"A": ["low", "mid", "high"]})
    assert named.statistic == sepset.test(declared, "A", "C").statistic
    with pytest.raises(sepset.Error, match="high"):
        sepset.test(doses, "A", "C", ordinal={"A": ["low", "mid"]})
    with pytest.raises(sepset.Error, match="comma"):
        sepset.test(doses, "A", "C", ordinal={"A": ["low", "mid, high"]})


def test_a_matrix_is_aligned_by_label_or_refused():
    matrix = pandas.DataFrame([[0, 0], [0, 1]], index=["B", "A"], columns=["A", "B"])
    for names in (None, ["B", "A"]):
        assert Graph.from_matrix(matrix, "bnlearn-amat", names).edges == [("A", "->", "B")]
    numbered = matrix.set_axis([1, 0]).set_axis(["0", "1"], axis=1)
    assert Graph.from_matrix(numbered, "bnlearn-amat").edges == [("0", "->", "1")]
    with pytest.raises(sepset.Error, match="index and the columns"):
        Graph.from_matrix(matrix.set_axis(["b", "A"]), "bnlearn-amat")


def test_a_correlation_matrix_takes_a_sample_size(frame):
    assert sepset.test(frame.corr(), "A", "D", sample_size=len(frame)).log_p == pytest.approx(
        sepset.test(frame, "A", "D").log_p
    )


def test_messages_name_keywords(frame):
    with pytest.raises(sepset.Error, match=r"^max_depth= takes a whole number .* not '--seed'$"):
        sepset.learn(frame, max_depth="--seed")
    with pytest.warns(sepset.SepsetWarning, match="^graph_class= has no effect with raw=True$"):
        sepset.compare(CHAIN, CHAIN, "dag", raw=True)
    with pytest.warns(sepset.SepsetWarning, match='^penalty= has no effect with search="stable"$'):
        result = sepset.learn(frame, search="stable", penalty=3)
    assert result.json["run"]["warnings"] == ["--penalty has no effect with --search stable"]
    assert "raise limit= to" in str(sepset.test_graph(frame, "A; B; C", limit=1))
    assert (
        "left out by where=" in sepset.learn(frame.assign(g=frame.index % 3), where="g!=0").summary
    )
    assert "--given C" in str(sepset.equivalent("A -> C; C -> B", "A -> B; A -> C; C -> B"))


def test_errors_of_the_environment_have_their_own_type(tmp_path):
    with pytest.raises(sepset.ResourceError, match="cannot read"):
        sepset.learn(tmp_path / "absent.csv")
    with pytest.raises(sepset.Error) as caught:
        sepset.separated(CHAIN, "A", "Z")
    assert not isinstance(caught.value, sepset.ResourceError)


def test_each_file_has_its_own_encoding(tmp_path, frame):
    (tmp_path / "g.graph").write_text("é -> B", encoding="windows-1252")
    assert Graph.read(tmp_path / "g.graph", encoding="windows-1252") == Graph("é -> B")
    frame.to_csv(tmp_path / "data.csv", index=False, encoding="utf-16")
    (tmp_path / "arcs.csv").write_text("from,to\nA,B\n")
    result = sepset.learn(
        tmp_path / "data.csv",
        encoding="utf-16",
        require=tmp_path / "arcs.csv",
        knowledge_encoding="utf-8",
    )
    assert ("A", "->", "B") in result.graph.edges
