"""The report, driven in the system's Chromium."""

import csv
import itertools
import json
import random
import shutil
import statistics

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

NAMES = ["<script>", "</script>", "=1+1", "<img src=x onerror=alert(1)>", "<!--picture-->&amp;"]


@pytest.fixture(scope="module")
def browser():
    """With both programs named, Selenium looks for no download."""
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    # Chromium's sandbox does not start under root, as in most containers.
    for argument in ["--headless", "--no-sandbox", "--disable-dev-shm-usage"]:
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as session:
        yield session


class Page:
    def __init__(self, browser, sepset, *arguments):
        self.browser = browser
        done = sepset("learn", *arguments, "-o", "r.html", "--json")
        self.learned, self.summary = json.loads(done.stdout), done.stderr
        self.resize(1300)
        browser.get((sepset.folder / "r.html").as_uri())

    def resize(self, width):
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.browser.execute_script(script, selector)

    def facts(self):
        return dict(zip(self.texts("#evidence dt"), self.texts("#evidence dd"), strict=True))

    def choose(self, x, y):
        Select(self.one("#x")).select_by_visible_text(x)
        Select(self.one("#y")).select_by_visible_text(y)

    def numbers(self, selector, attribute):
        found = self.browser.find_elements(By.CSS_SELECTOR, selector)
        return [float(shape.get_dom_attribute(attribute)) for shape in found]

    def click_line(self, edge, part=""):
        """Press the mouse on the middle of the edge's line, or of the mark at its "-end"."""
        a, b = (self.learned["nodes"].index(edge[end]) for end in ["from", "to"])
        x, y = self.browser.execute_script(
            """const line = arguments[0];
            const middle = line.getPointAtLength(line.getTotalLength() / 2);
            const {x, y} = middle.matrixTransform(line.getScreenCTM());
            return [Math.round(x), Math.round(y)];""",
            self.one(f"#e{a}-{b}{part} {'polygon' if part else 'path'}"),
        )
        actions = ActionChains(self.browser, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()


@pytest.fixture
def page(browser, sepset):
    """The report of a chain through NAMES, whose links weaken along it."""
    draw = random.Random(1)
    with (sepset.folder / "data.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(NAMES)
        for _ in range(500):
            row = [draw.gauss(0, 1)]
            for weight in [0.9, 0.7, 0.5, 0.3]:
                row.append(weight * row[-1] + draw.gauss(0, 1))
            table.writerow(row)
    yield Page(browser, sepset, "data.csv", "--bootstrap", 20)
    assert browser.get_log("browser") == []


def test_clicking_an_edge_shows_its_evidence(page):
    assert len(page.learned["edges"]) == 4
    for edge in page.learned["edges"]:
        page.click_line(edge)
        assert page.texts("#evidence h3") == [f"{edge['from']} — {edge['to']}"]
        facts = page.facts()
        assert f"{edge['support']:.0%} of 20 resamples" in facts["Joined"]
        for key in ["correlation", "correlation_lower", "correlation_upper"]:
            assert f"{edge[key]:.2f}" in facts["Size"]
        (loss,) = (float(word) for word in facts["Without it"].split() if word[0].isdigit())
        assert loss == pytest.approx(edge["strength"]["score_loss"], rel=0.01)


def test_choosing_a_pair_shows_what_separates_it(page):
    page.choose("=1+1", "<script>")
    assert "no edge" in page.one("#evidence h3").text
    assert "</script>" in page.facts()["Tested given"]
    assert float(page.facts()["p-value"]) > page.learned["run"]["alpha"]


def test_names_stay_text_and_nothing_is_fetched(page):
    assert sorted(page.texts("#picture .node text")) == sorted(NAMES)
    assert sorted(page.texts("#x option")[1:]) == sorted(NAMES)
    assert page.texts("#data td:first-child") == NAMES
    assert len(page.texts("script")) == 3
    assert page.texts("img, [src], [href]") == []
    assert page.texts("#run pre") == [page.learned["run"]["command"]]


def test_the_table_sorts_and_selects_by_keyboard(page):
    column = page.texts("#edges th").index("Loss of fit") + 1
    for descending in [False, True]:
        page.one(f"#edges th:nth-child({column}) button").send_keys(Keys.ENTER)
        losses = [float(text) for text in page.texts(f"#edges td:nth-child({column})")]
        assert losses == sorted(losses, reverse=descending)
    page.one("#edges td button").send_keys(Keys.ENTER)
    assert page.texts("#evidence h3") == page.texts("#edges td button")[:1]
    assert page.browser.switch_to.active_element == page.one("#evidence")


def test_choosing_an_effect_shows_what_to_adjust_for(browser, sepset):
    a, b, c, x, y = (json.dumps(name) for name in NAMES)
    graph = f"{a} -> {x}; {b} -> {x}; {x} -> {y}; {b} -> {y}; {c} -> {a}"
    page = Page(browser, sepset, "--oracle", graph, "--class", "dag")

    def advice(exposure, outcome):
        Select(page.one("#exposure")).select_by_visible_text(NAMES[exposure])
        Select(page.one("#outcome")).select_by_visible_text(NAMES[outcome])
        return page.texts("#advice p")

    assert advice(3, 4)[0] == f"Adjust for {NAMES[1]}."
    assert sorted(page.texts("#picture .node:is(.chosen, .near) text")) == sorted(
        [NAMES[1], *NAMES[3:]]
    )
    assert "no common cause is hidden" in advice(3, 4)[-1]
    assert advice(1, 4)[0] == f"Adjust for {NAMES[0]}."
    assert "has no effect" in advice(4, 3)[0]
    assert f"{NAMES[2]} -- {NAMES[0]} may point either way" in advice(2, 4)[0]
    assert page.texts("img, [src], [href]") == []
    assert browser.get_log("browser") == []


def test_a_node_among_200_is_found_on_a_narrow_screen(browser, sepset):
    sepset("random", "--class", "dag", "--nodes", 200, "--degree", 2, "-o", "g.graph")
    sepset("simulate", "g.graph", "--rows", 300, "-o", "data.csv")
    page = Page(browser, sepset, "data.csv", "--class", "dag", "--search", "stable")
    page.resize(380)
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 380
    Select(page.one("#find")).select_by_visible_text(page.learned["nodes"][150])
    node, frame = page.one("#n150").rect, page.one("#picture").rect
    assert node["width"] > 40
    assert 0 <= node["x"] - frame["x"] <= frame["width"] - node["width"]
    assert 0 <= node["y"] - frame["y"] <= frame["height"] - node["height"]


def test_an_edge_shows_the_plot_of_its_relation(page):
    relation = page.learned["relations"][0]
    page.choose(relation["x"], relation["y"])
    assert page.texts("#evidence .y-title") == [f"Mean of {relation['y']}"]
    assert page.texts("#evidence .x-title") == [relation["x"]]
    for attribute, values, sign in [
        ("cx", relation["at"], 1),
        ("cy", relation["series"][0]["means"], -1),
    ]:
        drawn = page.numbers("#evidence .plot circle", attribute)
        assert statistics.correlation(drawn, values) == pytest.approx(sign)
    assert "at least 50 rows" in page.one("#evidence figcaption").text


def test_levels_labels_and_groups_stay_text(browser, sepset):
    draw = random.Random(2)
    with (sepset.folder / "data.csv").open("w", newline="") as file:
        rows = [[level := draw.randrange(3), draw.choice([level, level, 0])] for _ in range(300)]
        csv.writer(file).writerows([["A", "B"], *([NAMES[a], NAMES[b + 2]] for a, b in rows)])
    options = ["--labels", f"A={NAMES[1]}", "--node-groups", f"{NAMES[4]}=B"]
    page = Page(browser, sepset, "data.csv", *options)
    page.choose("A", "B")
    assert sorted(page.texts("#evidence .tick title")) == sorted(NAMES[:3])
    assert len(page.texts("#evidence .series")) == len(page.texts("#evidence .y-title span")) == 3
    assert NAMES[3] in page.texts("#evidence .y-title span")
    assert page.texts("#picture .node text") == [NAMES[1], "B"]
    assert NAMES[4] in page.texts("#key text")
    assert "no bootstrap" in page.one("#doubt").text
    assert len(page.texts("script")) == 3
    assert page.texts("img, [src], [href]") == []
    assert browser.get_log("browser") == []


def test_directions_have_their_own_support_and_tiers_their_bands(browser, sepset):
    sepset("random", "--class", "dag", "--nodes", 10, "--degree", 3, "-o", "g.graph")
    sepset("simulate", "g.graph", "--rows", 100, "-o", "data.csv")
    first, *others = sepset.json("convert", "g.graph")["nodes"]
    tiers = f"/knowledge\naddtemporal\n1 {first}\n2 {' '.join(others)}\n"
    (sepset.folder / "k.txt").write_text(tiers)
    page = Page(
        browser, sepset, "data.csv", "--class", "dag", "--bootstrap", 20, "--knowledge", "k.txt"
    )
    arrows = [edge for edge in page.learned["edges"] if edge["type"] == "->"]
    shares = [edge["type_support"].get("->", 0) for edge in arrows]
    assert min(shares) < 0.45 < 0.55 < max(shares)
    for share in [min(shares), max(shares)]:
        page.click_line(arrows[shares.index(share)], "-end")
        doubt = ", so the direction is doubtful" if share < 0.5 else ""
        assert page.facts()["Arrowhead"] == f"in {share:.0%} of the resamples{doubt}"
    doubted = [text for text in page.texts("#edges td") if "doubtful" in text]
    assert len(doubted) == sum(share < 0.499 for share in shares)
    assert all(edge.get("reverse_ruled_out", False) == (edge["from"] == first) for edge in arrows)
    learned = [not edge.get("assumed") and edge["from"] != first for edge in arrows]
    free = list(itertools.compress(shares, learned))
    stable = sum(share > 0.499 for share in free)
    assert f"{stable} of {len(free)} learned direction" in page.one("#doubt").text
    assert page.one("#doubt").text.split(": ")[1] in page.summary
    assert "doubtful" in " ".join(page.texts("#key text"))
    assert {"Tier 1", "Tier 2"} <= set(page.texts("#picture text"))
    assert browser.get_log("browser") == []
