#include "support/parsers.hpp"

#include "sepset/equivalence/model.hpp"
#include "sepset/io/formats/bif.hpp"
#include "sepset/io/graph_file.hpp"
#include "sepset/io/graph_text.hpp"
#include "sepset/io/knowledge/knowledge_file.hpp"
#include "sepset/io/read_data.hpp"
#include "sepset/io/text/file.hpp"
#include "sepset/io/text/gzip.hpp"
#include "sepset/learn/learn.hpp"

namespace sepset {
namespace {

void use_diagram(const Diagram& diagram) {
  const std::string text = format_graph_text(diagram);
  bool survives = false;
  try {
    survives = parse_graph_text(text).graph == diagram.graph;
  } catch (const Error& error) {
    throw std::logic_error("cannot read back " + text + error.what());
  }
  if (!survives) throw std::logic_error("reads back as another graph: " + text);
  const Model model = read_observed_model(diagram);
  essential_graph(model, default_class(model));
}

auto graph_parser(const std::string& format) {
  return [parse = output_format("-", format).parse](const std::string& bytes) {
    use_diagram(parse(to_utf8(bytes)));
  };
}

void use_dataset(const Dataset& data) {
  if (data.size() > 6 || data.rows > 10'000) return;
  for (const SearchKind search : {SearchKind::order, SearchKind::stable}) {
    learn(data, {.family = GraphClass::dag, .search = search}, Context::serial());
  }
}

void use_data(const std::string& bytes, const DataOptions& options = {}) {
  use_dataset(parse_data(bytes, options, Context::serial()).dataset);
}

// A column with the name of an option gets that option.
void use_roles(const std::string& bytes) {
  const std::string header = bytes.substr(0, bytes.find('\n'));
  const auto column = [&](const std::string& name) {
    return header.find(name) == std::string::npos ? std::nullopt : std::optional(name);
  };
  DataOptions options;
  RoleOptions& roles = options.typing.roles;
  roles.time = column("time");
  roles.group = column("group");
  roles.weights = column("weights");
  roles.frequency = column("frequency");
  if (column("regime")) roles.regime = {"regime"};
  if (column("lagged")) roles.lags = 2;
  if (column("ordinal")) options.typing.ordinal = {"ordinal"};
  use_data(bytes, options);
}

// Two files, with a line of `===` between them.
void use_tables(const std::string& bytes) {
  const std::string_view divider = "===\n";
  const std::size_t end = bytes.find(divider);
  if (end == std::string::npos) return;
  const auto bytes_of = [&](std::size_t i) {
    return i == 0 ? bytes.substr(0, end) : bytes.substr(end + divider.size());
  };
  use_dataset(read_groups({"one.csv", "two.csv"}, bytes_of, {}, Context::serial()).dataset);
}

void use_correlations(const std::string& bytes) {
  DataOptions options;
  options.sample_size = 100;
  use_data(bytes, options);
}

void use_network(const std::string& bytes) {
  Random random(1);
  sample(parse_bif(to_utf8(bytes)), 3, random);
}

void use_knowledge(const std::string& bytes) {
  const Graph truth = parse_graph_text("a -> b -> c1; c2 -> b; \"d e\"").graph;
  const KnowledgeSpec spec = parse_knowledge(bytes, truth.names());
  const Learned learned = learn(
      Oracle(truth), {.family = GraphClass::dag, .search = SearchKind::stable, .knowledge = spec},
      Context::serial());
  if (!learned.member || !Knowledge(truth.names(), spec).is_obeyed_by(*learned.member)) {
    throw std::logic_error("the result breaks the knowledge");
  }
}

}  // namespace

const std::map<std::string, std::function<void(const std::string&)>>& parsers() {
  static const std::map<std::string, std::function<void(const std::string&)>> table = {
      {"arcs", graph_parser("bnlearn-arcs")},
      {"bif", use_network},
      {"correlations", use_correlations},
      {"covariance", [](const std::string& bytes) { use_data("/covariance\n" + bytes); }},
      {"dagitty", graph_parser("dagitty")},
      {"graph",
       [](const std::string& bytes) { use_diagram(parse_graph_file(to_utf8(bytes), "g")); }},
      {"graphml", graph_parser("graphml")},
      {"gzip", [](const std::string& bytes) { gunzip(bytes); }},
      {"json", graph_parser("json")},
      {"knowledge", use_knowledge},
      {"matrix", graph_parser("causal-learn")},
      {"model", graph_parser("bnlearn-model")},
      {"roles", use_roles},
      {"table", [](const std::string& bytes) { use_data(bytes); }},
      {"tables", use_tables},
      {"tetrad", graph_parser("tetrad")},
      {"text", graph_parser("text")},
  };
  return table;
}

}  // namespace sepset
