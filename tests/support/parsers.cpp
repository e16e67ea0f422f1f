#include "support/parsers.hpp"

#include "sepset/equivalence/model.hpp"
#include "sepset/io/formats/bif.hpp"
#include "sepset/io/graph_file.hpp"
#include "sepset/io/graph_text.hpp"
#include "sepset/io/knowledge/knowledge_file.hpp"
#include "sepset/io/read_data.hpp"
#include "sepset/io/text/file.hpp"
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

void use_data(const std::string& bytes) {
  const Dataset data = parse_data(bytes, {}, Context::serial()).dataset;
  if (data.size() > 6) return;
  for (const SearchKind search : {SearchKind::order, SearchKind::stable}) {
    learn(data, {.family = GraphClass::dag, .search = search}, Context::serial());
  }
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
      {"covariance", [](const std::string& bytes) { use_data("/covariance\n" + bytes); }},
      {"dagitty", graph_parser("dagitty")},
      {"graphml", graph_parser("graphml")},
      {"json", graph_parser("json")},
      {"knowledge", use_knowledge},
      {"matrix", graph_parser("causal-learn")},
      {"model", graph_parser("bnlearn-model")},
      {"table", use_data},
      {"tetrad", graph_parser("tetrad")},
      {"text", graph_parser("text")},
  };
  return table;
}

}  // namespace sepset
