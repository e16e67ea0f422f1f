"""identify, and the distances of compare."""

FRONT_DOOR = "X -> M -> Y; U -> X; U -> Y; U [latent]"


def test_a_front_door_is_named(sepset):
    answer = sepset.json("identify", FRONT_DOOR, "X", "Y")
    assert (answer["identified"], answer["method"]) == (True, "front door")
    assert (answer["mediators"], answer["given"]) == (["M"], [])
    assert "U" not in answer["formula"]


def test_flags_stand_for_x_and_y(sepset):
    flagged = sepset.json("identify", f"{FRONT_DOOR}; X [exposure]; Y [outcome]")
    assert flagged == sepset.json("identify", FRONT_DOOR, "--x", "X", "--y", "Y")


def test_a_hedge_comes_with_instruments(sepset):
    answer = sepset.json("identify", "Z -> X -> Y; X <-> Y", "X", "Y", status=1)
    assert (answer["identified"], answer["ruled_out"], answer["formula"]) == (False, True, None)
    assert answer["hedge"]["nodes"] == ["X", "Y"]
    assert answer["instruments"] == [{"instrument": "Z", "given": []}]


def test_a_bad_question_is_named(sepset):
    assert "name the exposure" in sepset.error("identify", FRONT_DOOR)
    assert "'U' is latent" in sepset.error("identify", FRONT_DOOR, "U", "Y")
    assert "'X' is both" in sepset.error("identify", FRONT_DOOR, "X", "X")
    assert "selection" in sepset.error("identify", "X -> S <- Y; S [selected]", "X", "Y")


def test_compare_computes_the_distances_that_are_asked_for(sepset):
    graphs = "X <- Z -> Y <- X", "X -> Y <- Z"
    assert sepset.json("compare", *graphs)["aid"] == {"parent": 2, "ancestor": 2, "optimal": 2}
    asked = sepset.json("compare", *graphs, "--aid", "parent")["aid"]
    assert asked == {"parent": 2, "ancestor": None, "optimal": None}
    assert "aid" not in sepset.json("compare", *graphs, "--aid", "none")
    assert "DAGs or CPDAGs" in sepset.error("compare", "A <-> B", "A -> B", "--aid", "parent")
