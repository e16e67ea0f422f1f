// The table of the options of learning.
#include "sepset/api/learning.hpp"

namespace sepset::api {

const OptionTable<LearningOptions>& LearningOptions::table() {
  const LearnOptions defaults;
  static const OptionTable<LearningOptions> rows = {
      {{"--class", Arity::optional,
        fmt::format("{} (default {})", kLearnedClasses.choices(), kGraphClasses(defaults.family)),
        "CLASS", words_of(kLearnedClasses)},
       [](auto& options, auto& value) {
         set_class(options.learner, kLearnedClasses.parse(value.text()));
       }},
      {{"--search", Arity::optional,
        fmt::format("{} (default on data: {})", kSearchKinds.choices(),
                    kSearchKinds(defaults.search)),
        "SEARCH", words_of(kSearchKinds)},
       [](auto& options, auto& value) { options.search = kSearchKinds.parse(value.text()); }},
      {{"--model", Arity::optional,
        "The statistical model: " + model_choices() + " (default: by the columns)", "NAME"},
       [](auto& options, auto& value) { options.learner.model = value.text(); }},
      {{"--skip", Arity::list, "Stages of the order search to leave out: " + kStages.choices(),
        "STAGE", words_of(kStages)},
       [](auto& options, auto& value) {
         for (const std::string& word : value.nonempty_list())
           options.learner.skip.push_back(kStages.parse(word));
       }},
      {test_option(),
       [](auto& options, auto& value) { options.learner.test = kTestKinds.parse(value.text()); }},
      {{"--alpha", Arity::optional, fmt::format("Level of each test (default {})", defaults.alpha),
        "A"},
       [](auto& options, auto& value) { options.learner.alpha = value.number(0, 1); }},
      {{"--penalty", Arity::optional,
        fmt::format("Cost of an edge in the order search; more gives fewer edges (default {})",
                    defaults.penalty),
        "P"},
       [](auto& options, auto& value) { options.learner.penalty = value.number(0, 1e6); }},
      {{"--max-depth", Arity::optional, "The most variables that a test is given", "K"},
       [](auto& options, auto& value) { options.learner.max_depth = value.integer(0, 1'000'000); }},
      {{"--time-limit", Arity::optional,
        "Stop the search then, as Ctrl-C does, and give the best graph so far", "SECONDS"},
       [](auto& options, auto& value) { options.time_limit = value.number(0, 1e9); }},
      {{"--bootstrap", Arity::optional,
        "Learn again from N resamples, and give each edge's support", "N"},
       [](auto& options, auto& value) {
         options.analysis.replicates = value.integer(0, kMostReplicates);
       }},
      {{"--evidence", Arity::flag,
        "Say why each pair has an edge or none, in words or in the JSON"},
       [](auto& options, auto&) { options.analysis.evidence = true; }},
      {{"--explain", Arity::list, "The same for one pair: --explain X Y", "NODE"},
       [](auto& options, auto& value) {
         if (value.list().size() != 2) fail("--explain takes two nodes");
         options.analysis.explain = value.list();
       }},
      {{"--hide", Arity::list, "Nodes of the oracle that are not observed", "NODE"},
       [](auto& options, auto& value) { options.hide = value.list(); }},
      {{"--edge-table", Arity::optional,
        "Also write the edges, with their sizes and support, as CSV", "FILE"},
       [](auto& options, auto& value) { options.edge_table = value.text(); }},
      {{"--no-causes", Arity::list, "Variables that no other causes, such as age and sex",
        "COLUMN"},
       [](auto& options, auto& value) { options.causeless = value.nonempty_list(); }},
      {{"--knowledge", Arity::optional,
        "Tiers and edges: a Tetrad knowledge file, or a list with columns from, to and type",
        "FILE"},
       [](auto& options, auto& value) { options.knowledge_files.knowledge = value.text(); }},
      {{"--require", Arity::optional,
        "A from/to list of required arrows; both directions mean adjacent", "FILE"},
       [](auto& options, auto& value) { options.knowledge_files.require = value.text(); }},
      {{"--forbid", Arity::optional,
        "A from/to list of forbidden arrows; both directions mean not adjacent", "FILE"},
       [](auto& options, auto& value) { options.knowledge_files.forbid = value.text(); }},
      {{"--knowledge-encoding",
        Arity::optional,
        "The encoding of those three files (default: that of --encoding)",
        "NAME",
        {"windows-1252", "utf-8", "utf-16"}},
       [](auto& options, auto& value) { options.knowledge_files.encoding = value.text(); }},
  };
  return rows;
}

}  // namespace sepset::api
