"""Choosing rows and columns, how columns are understood, and the warnings about them."""

import csv
import datetime
import math
import random
import statistics

import pytest

ROWS = 120
DAYS = [datetime.datetime(2024, 1, 1, 9, 30) + datetime.timedelta(3 * i) for i in range(ROWS)]


def normal(seed, rows=ROWS):
    source = random.Random(seed)
    return [round(source.gauss(0, 1), 4) for _ in range(rows)]


def drawn(seed, levels, rows=ROWS):
    return random.Random(seed).choices(levels, k=rows)


X = normal(1)
Y = [round(x + noise, 4) for x, noise in zip(X, normal(2), strict=True)]
GROUP = drawn(3, ["a", "b", "c"])


def save(sepset, delimiter=",", **columns):
    with (sepset.folder / "d.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(columns)
        writer.writerows(zip(*columns.values(), strict=True))


def warnings(sepset, *options, **columns):
    save(sepset, **columns)
    lines = sepset("learn", "d.csv", *options).stderr.splitlines()
    return [line for line in lines if line.startswith("warning")]


def statistic(sepset, *options, delimiter=",", **columns):
    save(sepset, delimiter, **columns)
    return pytest.approx(sepset.json("test", "d.csv", "x", "y", *options)["statistic"])


def test_clean_tables_get_no_warning(sepset):
    assert warnings(sepset, x=X, y=Y) == []
    assert warnings(sepset, g=GROUP, h=drawn(4, [0, 1])) == []
    (only,) = warnings(sepset, "--max-depth", 0, **{f"v{i}": normal(i, 12) for i in range(40)})
    assert "12 rows are few" in only  # and more columns than rows is no collinearity


def test_faults_in_unused_columns_stop_nothing(sepset):
    save(sepset, x=X, y=Y, bad=["oops", *X[1:]], comma=["1,5"] * ROWS)
    sepset.error("learn", "d.csv")
    for options in (["--columns", "x", "y"], ["--exclude", "bad", "comma"]):
        assert sepset.json("learn", "d.csv", *options)["nodes"] == ["x", "y"]
    assert sepset.json("test", "d.csv", "x", "y")["p"] < 1e-6
    assert sepset.json("fit", "d.csv", "x -> y")["ignored_columns"] == ["bad", "comma"]
    assert "nearest: 'bad'" in sepset.error("learn", "d.csv", "--exclude", "Bad")
    assert "is needed" in sepset.error("test", "d.csv", "x", "y", "--exclude", "x")


def test_an_unused_column_can_settle_the_decimal_mark(sepset):
    thousands = [f"{1000 + round(100 * abs(x)):,}".replace(",", ".") for x in X]
    plain = statistic(sepset, x=[t.replace(".", "") for t in thousands], y=range(ROWS))
    assert statistic(sepset, delimiter=";", x=thousands, y=range(ROWS), z=["0,5"] * ROWS) == plain


@pytest.mark.parametrize(
    ("conditions", "kept"),
    [(["g=a"], "a"), (["g!=a"], "bc"), (["g=a", "g = c"], "ac"), (["g!=a", "g!=b"], "c")],
)
def test_where_equals_a_filtered_file(sepset, conditions, kept):
    rows = [i for i, group in enumerate(GROUP) if group in kept]
    expected = statistic(sepset, x=[X[i] for i in rows], y=[Y[i] for i in rows])
    options = [word for condition in conditions for word in ("--where", condition)]
    assert statistic(sepset, *options, x=X, y=Y, g=GROUP) == expected


def test_where_names_faults_by_their_row_in_the_file(sepset):
    save(sepset, x=[*X[:-1], "oops"], y=Y, g=[1] * 60 + [2] * 60)
    sepset("test", "d.csv", "x", "y", "--where", "g=1.0")
    assert "row 120," in sepset.error("test", "d.csv", "x", "y", "--where", "g=2")
    assert "it has 1, 2" in sepset.error("test", "d.csv", "x", "y", "--where", "g=3")
    assert "COLUMN=VALUE" in sepset.error("test", "d.csv", "x", "y", "--where", "g")


def test_a_negative_number_can_mark_missing_values(sepset):
    expected = statistic(sepset, x=X[2:], y=Y[2:])
    x = ["-999.0", "n/a", *X[2:]]
    assert statistic(sepset, "--test", "fisher-z", "--missing", "-999", "n/a", x=x, y=Y) == expected


@pytest.mark.parametrize("form", ["{:.2f}%", "${:,.2f}", "{:.2f} €", "{:.2f} kg", "{:,.2f}"])
def test_amounts_are_numbers(sepset, form):
    values = [round(2000 * x, 2) for x in X]
    assert statistic(sepset, x=map(form.format, values), y=Y) == statistic(sepset, x=values, y=Y)


@pytest.mark.parametrize("stray", ["unknown", "70", "154 lb"])
def test_a_stray_cell_among_amounts_is_named(sepset, stray):
    save(sepset, x=[*(f"{x} kg" for x in X[1:]), stray], y=Y)
    assert f"row 120, column 'x': '{stray}'" in sepset.error("learn", "d.csv")


def test_a_marker_matches_an_amount(sepset):
    amounts = [f"{x} kg" for x in [999, 999, *X[2:]]]
    expected = statistic(sepset, x=["", "", *X[2:]], y=Y)
    assert statistic(sepset, "--missing", "x=999", x=amounts, y=Y) == expected
    (warning,) = warnings(sepset, "--missing", "x=999", x=amounts, y=Y)
    assert "units are dropped" in warning


@pytest.mark.parametrize(
    ("levels", "kind"),
    [
        (["1st", "2nd", *(f"{i}th" for i in range(3, 41))], "categorical"),
        (["1 day", *(f"{i} days" for i in range(2, 30))], "numeric"),
        (["7B", *(f"{i}A" for i in range(30))], "categorical"),
        (["sup", "inf"], "categorical"),
        ([f"${20240101 + i}" for i in range(28)], "numeric"),
    ],
)
def test_lookalikes_keep_their_type(sepset, levels, kind):
    save(sepset, x=drawn(1, levels), g=GROUP)
    columns = sepset.json("learn", "d.csv")["run"]["data"]["columns"]
    assert (columns[0]["name"], columns[0]["type"]) == ("x", kind)


def test_huge_numbers_are_screened(sepset):
    huge = [1e120 * x for x in X]
    assert "duplicate columns" in warnings(sepset, x=huge, z=[2 * x for x in huge], y=Y)[0]


def test_a_long_formula_is_counted(sepset):
    parts = {f"part {chr(97 + i // 5)}{chr(97 + i % 5)}": normal(i) for i in range(30)}
    total = map(sum, zip(*parts.values(), strict=True))
    assert "total (of 30 columns)" in warnings(sepset, "--max-depth", 1, **parts, total=total)[0]


def test_mixed_units_are_refused(sepset):
    save(sepset, x=[*(f"${x}" for x in X[1:]), "€3"], y=Y)
    assert "row 120, column 'x': '€3'" in sepset.error("learn", "d.csv")


WHOLE_DATES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y%m%d", "%a, %b %d %Y", "%d-%b-%Y"]
WITH_TIMES = ["%Y-%m-%dT%H:%M:%S.000Z", "%d %B %Y %I:%M %p", "%c", "%Y-%m-%d %H:%M:%S+01:00"]


@pytest.mark.parametrize("form", [*WHOLE_DATES, *WITH_TIMES, "%m/%d/%y", "%b %Y", "%Y-%m", "%H:%M"])
def test_dates_are_left_out_and_named(sepset, form):
    (warning,) = warnings(sepset, x=X, y=Y, when=[day.strftime(form) for day in DAYS])
    assert "dates or times are left out: when" in warning
    assert "--numeric" in sepset.error("test", "d.csv", "x", "when")


@pytest.mark.parametrize("form", WHOLE_DATES + WITH_TIMES)
def test_dates_asked_as_numbers_are_days(sepset, form):
    dates = [day.strftime(form) for day in DAYS]
    expected = statistic(sepset, x=range(ROWS), y=Y)
    assert statistic(sepset, "--numeric", "x", x=dates, y=Y) == expected


def test_ambiguous_dates_are_not_guessed(sepset):
    save(sepset, x=drawn(5, ["01/02/2024", "03/02/2024"]), y=Y)
    assert "more than one way" in sepset.error("learn", "d.csv", "--numeric", "x")


@pytest.mark.parametrize(
    ("column", "words"),
    [
        ([2012] * ROWS, "constant columns get no edges: z"),
        ([""] * ROWS, "without any value get no edges: z"),
        ([32 - 1.8 * x for x in X], "x = z"),
        ([x + y for x, y in zip(X, Y, strict=True)], "z (of x, y)"),
        (range(1, ROWS + 1), "identifier are kept: z"),
        ([f"P{i}" for i in range(ROWS)], "left out as an identifier: z"),
    ],
)
def test_a_useless_column_among_numbers_gets_one_warning(sepset, column, words):
    (warning,) = warnings(sepset, x=X, y=Y, z=column)
    assert words in warning
    assert ("z" in sepset.json("learn", "d.csv")["nodes"]) == ("left out" not in words)


@pytest.mark.parametrize(
    ("column", "words"),
    [
        ([{"a": "z", "b": "y", "c": "x"}[g] for g in GROUP], "g = z"),
        (["odd", *drawn(7, ["u", "v"], ROWS - 1)], "z (odd)"),
        (drawn(8, ["yes", "Yes", "no"]), "z (Yes/yes); --merge-case"),
        (drawn(9, ["yes", "N/A", "no"]), "z (N/A)"),
    ],
)
def test_doubtful_categories_get_one_warning(sepset, column, words):
    (warning,) = warnings(sepset, g=GROUP, z=column)
    assert words in warning


def test_forced_conversions_get_a_warning(sepset):
    codes = drawn(10, [1, 2, 3])
    assert "as numbers, as asked" in warnings(sepset, "--test", "fisher-z", x=X, z=codes)[0]
    assert warnings(sepset, "--numeric", "z", x=X, z=codes) == []
    assert "x (120 levels)" in warnings(sepset, "--categorical", x=X, z=codes)[0]


def test_merge_case(sepset):
    cased = [g.upper() if i % 3 else g for i, g in enumerate(GROUP)]
    other = drawn(11, ["u", "v"])
    expected = statistic(sepset, x=GROUP, y=other)
    assert statistic(sepset, "--merge-case", x=cased, y=other) == expected


def normal_scores(values):
    ranks = [sum(v < x for v in values) + values.count(x) / 2 for x in values]
    return [statistics.NormalDist().inv_cdf(rank / len(values)) for rank in ranks]


def test_transforms(sepset):
    x, y = ([math.exp(3 * round(v, 1)) for v in column] for column in (X, Y))
    ranks = statistic(sepset, x=normal_scores(x), y=normal_scores(y))
    logs = statistic(sepset, x=map(math.log, x), y=map(math.log, y))
    raw = statistic(sepset, "--test", "fisher-z", x=x, y=y)
    assert raw == math.atanh(statistics.correlation(x, y)) * math.sqrt(ROWS - 3)
    assert statistic(sepset, "--test", "fisher-z", "--transform", "ranks", x=x, y=y) == ranks
    assert statistic(sepset, "--test", "fisher-z", "--transform", "log", x=x, y=y) == logs
    assert "Modelled by their ranks: all columns" in sepset("learn", "d.csv").stderr
    assert "by their values: all" in sepset("learn", "d.csv", "--transform", "none").stderr
    fit = ("fit", "d.csv", "x -> y")
    assert sepset.json(*fit) == sepset.json(*fit, "--transform", "none")


def test_mild_skew_stays_and_logarithms_need_positive_numbers(sepset):
    save(sepset, x=[-math.log(statistics.NormalDist().cdf(x)) for x in X], y=Y)
    assert "replaced" not in sepset("learn", "d.csv").stderr
    assert "others in y;" in sepset.error("learn", "d.csv", "--transform", "log")


def test_a_protective_apostrophe_is_read_back(sepset):
    sepset("simulate", '"=1+1" -> B', "--rows", 50, "-o", "d.csv")
    assert sepset.json("learn", "d.csv")["nodes"] == ["=1+1", "B"]
    save(sepset, x=X, y=Y, g=drawn(12, ["'+", "'-"]))
    assert "it has +, -" in sepset.error("learn", "d.csv", "--where", "g=0")


def test_columns_of_a_covariance_file(sepset):
    (sepset.folder / "c.cov.txt").write_text("200\nx y z\n1\n.5 1\n0 0 1\n")
    assert sepset.json("learn", "c.cov.txt", "--exclude", "y")["nodes"] == ["x", "z"]
    assert "no rows" in sepset.error("learn", "c.cov.txt", "--where", "x=1")


def test_identifiers_and_times_past_the_limit_of_levels(sepset):
    rows = 66000
    times = (DAYS[0] + datetime.timedelta(seconds=i) for i in range(rows))
    ids = (f"P{i}" for i in range(rows))
    found = warnings(sepset, name=ids, when=times, x=normal(1, rows), y=normal(2, rows))
    assert "left out: when" in found[0]
    assert "identifier: name" in found[1]


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r"),
        lambda text: "Survey of 2024\n\n" + text.replace("\n", "\r\n,,\r\n"),
        lambda text: text.replace(",", " ; ").replace(".", ","),
        lambda text: text.replace(",", "   "),
        lambda text: "".join(f'"{i or ""}",{line}\n' for i, line in enumerate(text.splitlines())),
    ],
)
def test_saved_forms_give_the_same_answers(sepset, respell):
    save(sepset, x=X, y=Y, g=GROUP)
    text = respell((sepset.folder / "d.csv").read_text())
    (sepset.folder / "e.csv").write_bytes(text.encode())
    for command, *rest in (["learn", "--exclude", "g"], ["test", "x", "y", "--where", "g=a"]):
        assert sepset(command, "e.csv", *rest).stdout == sepset(command, "d.csv", *rest).stdout
