"""What one column shows by chance, or alone, does not change how the others are read."""

import numpy


def write(folder, columns):
    table = numpy.column_stack(list(columns.values()))
    numpy.savetxt(folder / "t.csv", table, "%.5g", ",", header=",".join(columns), comments="")
    return "t.csv"


def gaussian(count, rows, seed):
    random = numpy.random.default_rng(seed)
    return {f"x{v:03}": random.normal(size=rows) for v in range(count)}


def test_one_slightly_long_tail_among_many_columns_is_chance(sepset, tmp_path):
    columns = gaussian(50, 1000, 4)
    columns["x000"][:8] = [3.9, -3.9] * 4
    z = (columns["x000"] - columns["x000"].mean()) / columns["x000"].std()
    assert 20 < 1000 * ((z**3).mean() ** 2 / 6 + ((z**4).mean() - 3) ** 2 / 24) < 50
    assert sepset.json("learn", write(tmp_path, columns))["run"]["test"] == "fisher-z"
    columns["x000"] = numpy.exp(columns["x000"])
    assert sepset.json("learn", write(tmp_path, columns))["run"]["test"] == "additive"


def test_one_patterned_column_does_not_make_the_rows_a_series(sepset, tmp_path):
    for seed in range(8):
        columns = gaussian(6, 1000, seed) | {"arm": numpy.arange(1000) % 3}
        assert "look independent" not in sepset("learn", write(tmp_path, columns)).stderr


def test_a_wide_table_with_a_wild_cell_keeps_its_edges(sepset, tmp_path):
    columns = gaussian(210, 300, 2)
    columns["x001"] += 0.6 * columns["x000"]
    columns["x003"] += columns["x002"] ** 2
    columns["x004"][0] = 99
    answer = sepset.json("learn", write(tmp_path, columns), "--search", "stable", "--alpha", 1e-6)
    assert answer["run"]["test"] == "additive"
    pairs = {frozenset((edge["from"], edge["to"])) for edge in answer["edges"]}
    assert pairs == {frozenset(("x000", "x001")), frozenset(("x002", "x003"))}


def test_the_items_of_a_scale_are_judged_together(sepset, tmp_path):
    random = numpy.random.default_rng(3)
    trait, style = random.normal(size=(2, 3000))

    def item():
        answer = (0.6 * trait + random.normal(size=3000)) * numpy.exp(0.55 * style)
        return 1 + numpy.digitize(answer, [-1.2, -0.4, 0.4, 1.2])

    items = [item() for _ in range(8)]

    def modelled(names):
        columns = dict(zip(names, items, strict=True)) | {"age": random.normal(size=3000)}
        return sepset.json("learn", write(tmp_path, columns))["run"]["modelled"].values()

    assert "labels" in modelled("abcdefgh")
    assert "labels" not in modelled(f"q{i}" for i in range(8))
