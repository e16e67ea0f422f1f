"""equivalent, implies, members, separator, independences and project."""

COLLIDER = "A -> B; B -> D; B <-> C; C <-> D"
NON_COLLIDER = "A -> B; B -> D; B <-> C; C -> D"


def test_a_witness_can_be_checked_with_separated(sepset):
    for method in ([], ["--method", "sets"], ["--method", "pairwise"]):
        witness = sepset.json("equivalent", COLLIDER, NON_COLLIDER, *method, status=1)["witness"]
        question = [witness["x"], witness["y"], "--given", *witness["given"]]
        answers = {
            sepset("separated", graph, *question, status=None).returncode
            for graph in (COLLIDER, NON_COLLIDER)
        }
        assert answers == {0, 1}


def test_reversing_a_diamond_changes_its_class(sepset):
    sepset("equivalent", "A -> {B C} -> D", "A <- {B C} <- D", status=1)


def test_implies_is_one_way(sepset):
    assert sepset.json("implies", "A -> B; C", "A -> B -> C")["implies"]
    assert sepset.json("implies", "A -> B -> C", "A -> B; C", status=1)["holds_in"] == "second"


def test_latent_nodes_are_projected_away(sepset):
    hidden = "dag { U [latent]; A -> B <- U -> C <- D }"
    sepset("equivalent", hidden, "A -> B <-> C <- D")
    assert sepset.json("separator", "dag { U [latent]; A <- U -> B }", "A", "B", status=1)


def test_members_lists_counts_and_says_no(sepset):
    listed = sepset.json("members", "A -> B -> C", "--class", "dag")
    assert listed["count"] == len(listed["members"]) == 3
    assert sepset.json("members", "A -> B -> C", "--class", "dag", "--count")["count"] == 3
    assert len(sepset.json("members", "A -> B -> C", "--limit", 2)["members"]) == 2
    assert sepset.json("members", "A -> B <-> C <- D", "--class", "dag", status=1)["count"] == 0
    square = "A -- B -- C -- D -- A"
    assert "--selection" in sepset("members", square, "--class", "mag", status=1).stdout
    assert sepset.json("members", square, "--class", "mag", "--selection")["count"] == 1


def test_a_pdag_is_checked_before_its_members_are_counted(sepset):
    for edges in ("A -- B -- C", "A -> B -- C", "A -> B -> C", "A -> B <- C; B -> D -- E; B -> E"):
        listed = sepset.json("members", f"pdag {{ {edges} }}")
        counted = sepset.json("members", f"pdag {{ {edges} }}", "--count")
        assert counted == {key: listed[key] for key in ("class", "reading", "count")}
    for edges in ("A -- B -- C -- D -- A", "A -> B -> C -> A", "A -> B -- C <- D", "A -- A"):
        assert "does not fit" in sepset.error("members", f"pdag {{ {edges} }}", "--count")


def test_members_are_drawn_by_the_seed(sepset):
    chain = "A -> B -> C -> D"
    for family in ("dag", "mamp"):
        listed = sepset.json("members", chain, "--class", family)["members"]
        draw = ("members", chain, "--class", family, "--sample", 300, "--seed")
        drawn = sepset.json(*draw, 1)["members"]
        assert len(drawn) == 300
        assert set(map(str, drawn)) == set(map(str, listed))
        assert drawn == sepset.json(*draw, 1)["members"] != sepset.json(*draw, 2)["members"]
    sepset("members", "A -> B <-> C <- D", "--class", "dag", "--sample", 1, status=1)


def test_one_dag_from_a_cpdag_has_no_new_collider(sepset):
    cpdag = "pdag { C -> A; E -> A; C -> D; E -> D; A -- D }"
    sepset("equivalent", cpdag, sepset("members", cpdag, "--limit", 1).stdout)


def test_separator_avoids_the_trap_of_lines(sepset):
    assert sepset.json("separator", "C -> D; D -- F", "C", "F")["given"] == []
    assert sepset.json("separator", "C -> D; D -- F", "C", "F", "--include", "D", status=1)
    assert "not an adjustment set" in " ".join(sepset("separator", "--help").stdout.split())


def test_independences_are_refused_past_the_limit_without_output(sepset):
    chain = " -> ".join(f"X{i}" for i in range(30))
    refused = sepset("independences", chain, "--all", "--json", status=2)
    assert "limited to 20 nodes" in refused.stderr
    assert not refused.stdout
    assert sepset.json("independences", chain)["count"] == 30 * 29 // 2 - 29


def test_the_mag_of_an_ancestral_graph_adds_an_edge(sepset):
    mag = sepset.json("project", "A <-> B <-> C <-> D; B -> D; C -> A", "--to", "mag")
    assert {"from": "A", "to": "D", "type": "<->"} in mag["edges"]


def test_check_knows_a_legal_pag(sepset):
    assert sepset.json("check", "A @-> B; C @-> B")["classes"] == ["pag"]
    assert "pag" in sepset.json("check", "pag { A; B }")["classes"]
    assert "pag" not in sepset.json("check", "A; B", "--class", "pag")["classes"]
    assert sepset.json("check", "A @-> B")["classes"] == []
    assert "A @-@ B" in sepset("check", "A @-> B", "--class", "pag", status=1).stdout
    for illegal in ("A @-@ A", "A @-@ B; A -> B"):
        sepset("check", illegal, "--class", "pag", status=1)


def test_a_count_multiplies_over_independent_edges(sepset):
    star = "; ".join(f"X{i} -> Y" for i in range(80))
    assert sepset.json("members", star, "--class", "mag", "--count")["count"] == 2**80


def test_a_large_star_has_its_essential_graph(sepset):
    for arrow, expected in (("->", "@-@"), ("<-", "@->")):
        star = "\n".join(f"Y {arrow} X{i}" for i in range(50_000))
        edges = sepset.json("essential", "-", "--class", "mag", stdin=star)["edges"]
        assert [edge["type"] for edge in edges] == [expected] * 50_000


def test_a_witness_keeps_a_node_that_only_the_other_graph_reaches(sepset):
    mag = "X <-> K <-> L <-> B <-> A; K -> A; L -> A; L -> X"
    dag = "K -> X; L -> X; K -> L; B -> L; B -> A; K -> A; L -> A"
    answer = sepset.json("equivalent", mag, dag, status=1)
    assert answer["witness"]["given"] == ["B", "K", "L"]
    assert answer["method"] == "paths"
