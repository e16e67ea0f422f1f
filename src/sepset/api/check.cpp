#include "sepset/api/check.hpp"

#include "sepset/equivalence/essential.hpp"
#include "sepset/io/formats/graph_json.hpp"

namespace sepset::api {
namespace {

// A kind of graph that stands for an equivalence class: the essential graphs within these classes.
struct EssentialKind {
  std::string name;
  std::vector<GraphClass> within;
};

const std::vector<EssentialKind>& essential_kinds() {
  using enum GraphClass;
  static const std::vector<EssentialKind> kinds = {
      {"cpdag", {dag}}, {"essential", {dag, amp, mvr, mamp}}, {"pag", {mag}}};
  return kinds;
}

std::vector<std::string> checkable_words() {
  std::vector<std::string> words = words_of(kGraphClasses);
  for (const EssentialKind& kind : essential_kinds()) words.push_back(kind.name);
  return words;
}

std::string checkable_word(const std::string& word) {
  const std::vector<std::string> words = checkable_words();
  if (std::ranges::count(words, lowercase(word)) > 0) return lowercase(word);
  fail("unknown class '{}'; choose one of {}", word, join(words, ", "));
}

// Where several classes could do, the reason is that of the widest.
std::optional<Violation> violation_of(const Diagram& diagram, const std::string& name) {
  const auto kind = std::ranges::find(essential_kinds(), name, &EssentialKind::name);
  if (kind == essential_kinds().end())
    return find_violation(diagram.graph, kGraphClasses.parse(name));
  const Graph graph = diagram.without_assumptions();
  Violation violation;
  for (const GraphClass family : kind->within) {
    const std::optional<std::string> reason = why_not_essential(graph, family);
    if (!reason) return std::nullopt;
    violation.reason = *reason;
  }
  return violation;
}

std::vector<GraphClass> essential_classes(const Graph& graph) {
  using enum GraphClass;
  std::vector<GraphClass> classes = {dag, amp, mvr, mamp, mag};
  std::erase_if(classes, [&](GraphClass c) { return why_not_essential(graph, c).has_value(); });
  return classes;
}

// Those of the classes that make a graph one of the kind.
std::vector<std::string> classes_for(const EssentialKind& kind,
                                     const std::vector<GraphClass>& essential_in) {
  std::vector<std::string> words;
  for (const GraphClass family : kind.within) {
    if (std::ranges::count(essential_in, family) > 0) words.emplace_back(kGraphClasses(family));
  }
  return words;
}

std::string essential_line(const std::optional<std::vector<GraphClass>>& essential_in) {
  if (!essential_in) {
    return "stands for a class as: not checked at this size; ask with --class cpdag, "
           "--class essential or --class pag\n";
  }
  std::vector<std::string> items;
  for (const EssentialKind& kind : essential_kinds()) {
    const std::vector<std::string> within = classes_for(kind, *essential_in);
    if (within.empty()) continue;
    items.push_back(kind.name + (kind.within.size() > 1 ? " (" + join(within, ", ") + ")" : ""));
  }
  return fmt::format("stands for a class as: {}\n", items.empty() ? "none" : join(items, ", "));
}

}  // namespace

const OptionTable<CheckOptions>& CheckOptions::table() {
  static const OptionTable<CheckOptions> rows = {
      {{"--class", Arity::optional, "Answer yes or no for one of " + join(checkable_words(), ", "),
        "CLASS", checkable_words()},
       [](auto& options, auto& value) { options.graph_class = checkable_word(value.text()); }}};
  return rows;
}

std::string CheckAnswer::text() const {
  std::string text;
  if (!asked) {
    text = fmt::format("classes: {}\n{}", classes.empty() ? "none" : join(classes, ", "),
                       essential_line(essential_in));
  } else {
    text = violations.empty() ? fmt::format("yes: the graph is of class {}\n", *asked) : "no\n";
  }
  for (const auto& [name, violation] : violations)
    text += fmt::format("not {}: {}\n", name, violation.reason);
  if (reading) text += read_as(*reading);
  return header_fault.empty() ? text : fmt::format("{}note: {}\n", text, header_fault);
}

Json CheckAnswer::json() const {
  std::vector<std::string> sorted = classes;
  std::ranges::sort(sorted);
  Json json = {{"classes", sorted}, {"violations", Json::object()}};
  for (const auto& [name, violation] : violations) {
    json["violations"][name] = {{"reason", violation.reason},
                                {"path", edges_json(names, violation.path)}};
  }
  if (asked) {
    json["class"] = *asked;
    json["member"] = violations.empty();
  } else {
    for (const EssentialKind& kind : essential_kinds())
      json[kind.name] = essential_in ? Json(!classes_for(kind, *essential_in).empty()) : Json();
  }
  json["reading"] = reading ? Json(*reading) : Json();
  return json;
}

CheckAnswer check(const GraphHandle& graph, const CheckOptions& options,
                  const Context& /*context*/) {
  const Diagram& diagram = graph.diagram();
  CheckAnswer answer;
  answer.names = graph.names();
  if (options.graph_class) answer.asked = checkable_word(*options.graph_class);
  // Many graphs without circles are PAGs too, but only circles or the header make one read as such.
  std::vector<std::string> listed = words_of(kGraphClasses);
  if (diagram.kind == Kind::pag || diagram.graph.has_circles()) listed.emplace_back("pag");
  for (const std::string& name : checkable_words()) {
    const bool is_listed = std::ranges::count(listed, name) > 0;
    if (!is_listed && name != answer.asked) continue;
    std::optional<Violation> violation = violation_of(diagram, name);
    if (!violation && is_listed) answer.classes.push_back(name);
    if (violation && answer.asked.value_or(name) == name)
      answer.violations.emplace_back(name, std::move(*violation));
  }
  if (!answer.asked && graph.size() <= kMostSizeForEssential)
    answer.essential_in = essential_classes(diagram.without_assumptions());
  // A header can differ from the edges both ways: a `pdag` with lines is no DAG, and a graph of
  // some class may not fit its own header.
  try {
    answer.reading = read_model(diagram).reading;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::bad_input) throw;
    if (diagram.kind) answer.header_fault = error.what();
  }
  return answer;
}

}  // namespace sepset::api
