// Lists, tables and buttons. Names and messages enter the page only as text nodes.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(known));
  return made;
}

const paragraph = (text, className = "") => element("p", { className }, text);
const bullets = (items) => element("ul", {}, ...items.map((item) => element("li", {}, item)));

function definitions(rows) {
  const filled = rows.filter(([, value]) => known(value) && value !== "");
  return element("dl", {}, ...filled.flatMap(([term, value]) =>
    [element("dt", {}, term), element("dd", {}, value)]));
}

// Graphviz has escaped the names in it.
function svgOf(text) {
  const made = new DOMParser().parseFromString(text, "text/html").querySelector("svg");
  for (const title of made?.querySelectorAll("title") ?? []) title.remove();
  return made;
}

function pairButton(record) {
  const onclick = () => {
    choosePair(record.a, record.b);
    centre(record.a, record.b);
    byId("evidence").focus();
  };
  return element("button", { className: "link", onclick }, pairText(record));
}

// A column has a title, value(row) to sort by, and optionally show(row). Empty columns are left out.
function sortableTable(allColumns, rows) {
  const columns = allColumns.filter(({ value }) => rows.some((row) => known(value(row))));
  const cell = ({ value, show = value, className = "" }, row) =>
    element("td", { className }, known(value(row)) ? show(row) : "");
  const lines = rows.map((row) => [row, element("tr", {}, ...columns.map((c) => cell(c, row)))]);
  const body = element("tbody", {}, ...lines.map(([, line]) => line));
  const heads = columns.map(({ title, value }) => {
    const head = element("th", { scope: "col" }, element("button", { onclick: sort }, title));
    function sort() {
      const sign = head.ariaSort === "ascending" ? -1 : 1;
      for (const other of heads) other.ariaSort = null;
      head.ariaSort = sign > 0 ? "ascending" : "descending";
      lines.sort(([first], [second]) => {
        const [x, y] = [value(first), value(second)];
        if (!known(x) || !known(y)) return known(y) - known(x);
        return sign * (typeof x === "number" ? x - y : collator.compare(x, y));
      });
      body.append(...lines.map(([, line]) => line));
    }
    return head;
  });
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...heads)), body);
  return element("div", { className: "rows" }, table);
}

function filterFor(table) {
  const input = element("input", { type: "search", placeholder: "Filter by name" });
  input.ariaLabel = input.placeholder;
  input.oninput = () => {
    for (const line of table.querySelectorAll("tbody tr")) {
      line.hidden = !line.cells[0].textContent.toLowerCase().includes(input.value.toLowerCase());
    }
  };
  return input;
}
