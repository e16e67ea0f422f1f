#include "sepset/api/comparison.hpp"

#include "sepset/io/results/statements.hpp"

namespace sepset::api {
namespace {

template <class Compare>
EquivalenceAnswer compare_models(const GraphHandle& first, const GraphHandle& second,
                                 Compare&& compare) {
  const Model& g = first.observed_model();
  const Model& h = second.observed_model();
  EquivalenceAnswer answer;
  answer.comparison = compare(g, h);
  answer.names = g.graph.names();
  answer.readings = {g.reading, h.reading};
  return answer;
}

std::string check_line(const Names& names, const Statement& witness) {
  const auto [x, y] = pair_of(witness.x, witness.y);
  std::string line =
      fmt::format("check with: sepset separated GRAPH {} {}{}", shell_quoted(names[x]),
                  shell_quoted(names[y]), witness.given.empty() ? "" : " --given");
  for (const Node v : witness.given) line += " " + shell_quoted(names[v]);
  return line;
}

std::array<std::pair<const char*, Tally>, 3> tallies(const Accuracy& accuracy) {
  return {{{"adjacency", accuracy.adjacency},
           {"triplex", accuracy.triplex},
           {"arrowhead", accuracy.arrowhead}}};
}

void reduce_truth(const GraphHandle& truth, std::optional<GraphClass> asked,
                  CompareAnswer& answer) {
  try {
    // Flagged nodes count as observed if the learned graph has them.
    const bool has_all = answer.learned.graph.names() == truth.names();
    const Model model = (has_all ? read_model : read_observed_model)(truth.diagram());
    const GraphClass family = asked ? *asked : comparison_class(model, answer.learned.kind);
    answer.truth = essential_graph(model, family);
    answer.truth.take_node_attributes(truth.diagram());
    answer.graph_class = family;
    answer.reading = model.reading;
  } catch (const Error& error) {
    fail(error.kind(), "{}; --raw compares the graphs as they are written", error.what());
  }
}

// Those of `names` that `other` has, or those that it lacks.
NameList names_where(const Names& names, const Names& other, bool in_other) {
  NameList found = names.all();
  std::erase_if(found,
                [&](const std::string& name) { return other.find(name).has_value() != in_other; });
  return found;
}

Diagram shared_part(const Diagram& diagram, const Diagram& other) {
  const NameList kept = names_where(diagram.graph.names(), other.graph.names(), true);
  if (kept.empty()) fail("the graphs share no node");
  return GraphHandle(diagram).subgraph(kept).diagram();
}

// The truth as a learner of the shared nodes should find it. Latent and selected nodes stay until
// it is reduced. So do all nodes of a PAG, since a part of one need not be a PAG.
GraphHandle truth_on_shared_nodes(const GraphHandle& truth, const Names& learned) {
  if (truth.diagram().kind == Kind::pag || truth.graph().has_circles()) return truth;
  const NodeSet flagged = unite(truth.latent(), truth.selected());
  const NodeSet shared = truth.nodes(names_where(truth.names(), learned, true));
  return truth.subgraph(truth.names().of(unite(shared, flagged)));
}

// In a MAG or PAG, an arrow may hide a common cause.
std::optional<DagOrCpdag> for_distances(const Diagram& diagram) {
  if (diagram.kind == Kind::mag || diagram.kind == Kind::pag) return std::nullopt;
  return as_dag_or_cpdag(diagram.graph);
}

// A CPDAG without lines differs from its one DAG only by its header.
bool is_written_as_cpdag(const Diagram& diagram) {
  if (diagram.graph.has_edge_type(kLine)) return true;
  return diagram.kind && diagram.kind != Kind::dag && cpdag_of_dag(diagram.graph) == diagram.graph;
}

std::optional<AidScores> score_distances(const Diagram& truth, const Diagram& learned,
                                         const CompareOptions& options, const Context& context) {
  if (options.aid && options.aid->empty()) return std::nullopt;
  const bool has_same_nodes = truth.graph.names() == learned.graph.names();
  const std::optional<DagOrCpdag> guess = has_same_nodes ? for_distances(learned) : std::nullopt;
  std::optional<DagOrCpdag> real = guess ? for_distances(truth) : std::nullopt;
  if (!guess || !real) {
    if (options.aid) fail("--aid needs two DAGs or CPDAGs on the same nodes");
    return std::nullopt;
  }
  AidScores scores;
  scores.against_cpdag = real->graph.has_edge_type(kLine);
  if (!scores.against_cpdag && !options.raw && is_written_as_cpdag(learned)) {
    real->graph = cpdag_of_dag(real->member);
    scores.against_cpdag = true;
  }
  const double size = static_cast<double>(
      truth.graph.size() + std::max(truth.graph.edge_count(), learned.graph.edge_count()));
  for (const AidKind kind : {AidKind::parent, AidKind::ancestor, AidKind::optimal}) {
    if (options.aid && std::ranges::count(*options.aid, kind) == 0) continue;
    if (!options.aid && size * aid_set_count(*guess, kind) > kMostUnaskedAidWork) {
      scores.is_cut_short = true;
      break;
    }
    scores.mistakes[static_cast<std::size_t>(kind)] = aid_mistakes(*real, *guess, kind, context);
  }
  return scores;
}

std::string distances_line(const AidScores& scores, std::size_t nodes) {
  std::vector<std::string> counts;
  for (std::size_t i = 0; i < scores.mistakes.size(); ++i) {
    if (const auto& mistakes = scores.mistakes[i]) {
      counts.push_back(fmt::format("{} {}", kAidKinds.words[i], *mistakes));
    }
  }
  if (counts.empty()) return "aid: left out on graphs this large; ask with --aid\n";
  return fmt::format("aid: {} (of {} effects, those with wrong advice by the true {}){}\n",
                     join(counts, ", "), nodes * (nodes - 1),
                     scores.against_cpdag ? "CPDAG" : "DAG",
                     scores.is_cut_short ? "; --aid optimal takes longer" : "");
}

}  // namespace

const OptionTable<EquivalentOptions>& EquivalentOptions::table() {
  static const OptionTable<EquivalentOptions> rows = {
      {{"--method", Arity::optional,
        kEquivalenceMethods.choices() + " (default: the fastest that applies)", "METHOD",
        words_of(kEquivalenceMethods)},
       [](auto& options, auto& value) {
         options.method = kEquivalenceMethods.parse(value.text());
       }}};
  return rows;
}

std::string EquivalenceAnswer::text() const {
  std::string text = one_way ? "yes: every separation of the second graph holds in the first\n"
                             : "yes: the graphs have the same conditional independences\n";
  if (const auto& witness = comparison.witness) {
    text = fmt::format("no: {}\n{}\n", describe_witness(names, *witness, comparison.holds_in_first),
                       check_line(names, *witness));
  }
  return text + read_as(readings[0] + "; " + readings[1]);
}

Json EquivalenceAnswer::json() const {
  Json json = {{one_way ? "implies" : "equivalent", !comparison.witness}};
  if (comparison.witness) {
    json["witness"] = statement_json(names, *comparison.witness);
    json["holds_in"] = comparison.holds_in_first ? "first" : "second";
  }
  json["method"] = kEquivalenceMethods(comparison.method);
  json["readings"] = readings;
  return json;
}

EquivalenceAnswer equivalent(const GraphHandle& g, const GraphHandle& h,
                             const EquivalentOptions& options, const Context& context) {
  return compare_models(g, h, [&](const Model& first, const Model& second) {
    return sepset::equivalent(first, second, options.method, context);
  });
}

EquivalenceAnswer implies(const GraphHandle& g, const GraphHandle& h, const NoOptions& /*options*/,
                          const Context& context) {
  EquivalenceAnswer answer = compare_models(g, h, [&](const Model& first, const Model& second) {
    return sepset::implies(first, second, context);
  });
  answer.one_way = true;
  return answer;
}

const OptionTable<CompareOptions>& CompareOptions::table() {
  static const OptionTable<CompareOptions> rows = {
      {{"--class", Arity::optional,
        "Reduce TRUE within this class (default: that of LEARNED's header if TRUE fits it, or else "
        "TRUE's own)",
        "CLASS"},
       [](auto& options, auto& value) { options.graph_class = kGraphClasses.parse(value.text()); }},
      {{"--raw", Arity::flag, "Compare with TRUE as it is written"},
       [](auto& options, auto&) { options.raw = true; }},
      {{"--shared", Arity::flag, "Score only the nodes that both graphs have"},
       [](auto& options, auto&) { options.shared = true; }},
      {{"--aid", Arity::selection,
        "The adjustment identification distances to compute: " + kAidKinds.choices() +
            ", or none (default: those that are quick)",
        "KIND", words_of(kAidKinds)},
       [](auto& options, auto& value) {
         std::vector<AidKind> kinds;
         for (const std::string& word : value.nonempty_list()) {
           if (lowercase(word) != "none") kinds.push_back(kAidKinds.parse(word));
         }
         options.aid = std::move(kinds);
       }}};
  return rows;
}

std::string CompareAnswer::text() const {
  constexpr std::string_view kRow = "{:<10}{:>10}{:>8}{:>8}{:>9}{:>9}{:>9}\n";
  const auto cell = [](std::optional<double> x) { return x ? fmt::format("{:.3f}", *x) : "-"; };
  std::string text = fmt::format(kRow, "", "precision", "recall", "F1", "found", "extra", "missed");
  for (const auto& [name, tally] : tallies(accuracy)) {
    text += fmt::format(kRow, name, cell(tally.precision()), cell(tally.recall()), cell(tally.f1()),
                        tally.true_positives, tally.false_positives, tally.false_negatives);
  }
  text += fmt::format("shd: {} (pairs whose edge differs)\n", accuracy.shd);
  if (aid) text += distances_line(*aid, truth.graph.size());
  if (left_out) {
    const auto& [of_truth, of_learned] = *left_out;
    text += "on " + counted(truth.graph.size(), "shared node");
    if (!of_truth.empty()) text += "; without the truth's " + listing(of_truth, 6);
    if (!of_learned.empty()) text += "; without the learned graph's " + listing(of_learned, 6);
    text += "\n";
  }
  if (!graph_class) return text + "against the truth as written\n";
  return fmt::format("{}against the truth's essential graph in class {} (truth read as: {})\n",
                     text, kGraphClasses(*graph_class), reading);
}

Json CompareAnswer::json() const {
  const auto cell = [](std::optional<double> x) { return x ? Json(*x) : Json(); };
  Json json = {{"class", nullptr}};
  if (graph_class) json = {{"class", kGraphClasses(*graph_class)}, {"reading", reading}};
  for (const auto& [name, tally] : tallies(accuracy)) {
    json[name] = {{"precision", cell(tally.precision())},
                  {"recall", cell(tally.recall())},
                  {"f1", cell(tally.f1())},
                  {"true_positives", tally.true_positives},
                  {"false_positives", tally.false_positives},
                  {"false_negatives", tally.false_negatives}};
  }
  json["shd"] = accuracy.shd;
  if (aid) {
    for (std::size_t i = 0; i < aid->mistakes.size(); ++i) {
      const std::optional<std::size_t>& mistakes = aid->mistakes[i];
      json["aid"][std::string(kAidKinds.words[i])] = mistakes ? Json(*mistakes) : Json();
    }
    json["aid_truth"] = aid->against_cpdag ? "cpdag" : "dag";
  }
  if (left_out) json["left_out"] = {{"truth", (*left_out)[0]}, {"learned", (*left_out)[1]}};
  return json;
}

CompareAnswer compare(const GraphHandle& truth, const GraphHandle& learned,
                      const CompareOptions& options, const Context& context) {
  CompareAnswer answer;
  answer.learned =
      options.shared ? shared_part(learned.diagram(), truth.diagram()) : learned.diagram();
  if (options.raw) {
    if (options.graph_class) context.warn("--class has no effect with --raw");
    answer.truth = truth.diagram();
  } else {
    const GraphHandle scored =
        options.shared ? truth_on_shared_nodes(truth, learned.names()) : truth;
    truth.naming_source([&] { reduce_truth(scored, options.graph_class, answer); });
    answer.learned.graph = answer.learned.without_assumptions();
    answer.learned.edge_attributes.clear();
  }
  if (options.shared) {
    answer.truth = shared_part(answer.truth, answer.learned);
    answer.learned = shared_part(answer.learned, answer.truth);
    const Names& scored = answer.truth.graph.names();
    answer.left_out = {names_where(truth.names(), scored, false),
                       names_where(learned.names(), scored, false)};
  } else if (answer.truth.graph.names() != answer.learned.graph.names()) {
    try {
      require_same_nodes(answer.truth.graph.names(), answer.learned.graph.names());
    } catch (const Error& error) {
      fail("{}; --shared scores the nodes that both have", error.what());
    }
  }
  answer.accuracy = sepset::compare(answer.truth, answer.learned);
  answer.aid = score_distances(truth.diagram(), answer.learned, options, context);
  return answer;
}

const OptionTable<AidOptions>& AidOptions::table() {
  static const OptionTable<AidOptions> rows = {
      {{"--kind", Arity::required, kAidKinds.choices(), "KIND", words_of(kAidKinds)},
       [](auto& options, auto& value) { options.kind = kAidKinds.parse(value.text()); }}};
  return rows;
}

std::size_t aid(const GraphHandle& truth, const GraphHandle& learned, const AidOptions& options,
                const Context& context) {
  const auto read = [](const GraphHandle& graph, std::string_view role) {
    std::optional<DagOrCpdag> found = for_distances(graph.diagram());
    if (!found) fail("the {} graph is neither a DAG nor a CPDAG", role);
    return std::move(*found);
  };
  const DagOrCpdag real = read(truth, "true");
  return aid_mistakes(real, read(learned, "learned"), options.kind, context);
}

}  // namespace sepset::api
