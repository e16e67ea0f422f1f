#include "sepset/io/formats/bif.hpp"

#include <gtest/gtest.h>

#include "sepset/io/text/file.hpp"
#include "support/cases.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

// The fourth line is the caller's.
Network parse_with_block(const std::string& block) {
  return parse_bif(
      "network \"a b\" { property \"x;y\"; } variable a { type discrete [ 2 ] { <5, Stable }; }\r\n"
      "variable b { type discrete[2] {NA, x/y}; property position = (1, 2); } // b\n"
      "variable c { type discrete [2] { \"so so\" 0 }; } /* c */ "
      "probability (a) { table 0.5, 5e-1; } probability (b) { table 0.505 0.505; }\n" +
      block);
}

}  // namespace

TEST(Bif, ReadsEveryFormOfATable) {
  for (const char* block : {
           "probability (c | a, b) { (<5, NA) 1, 0; (<5, x/y) .5, .5; (Stable, NA) 0, 1;"
           "(Stable, x/y) 0, 1; }",
           "probability (c | b, a) { default 0, 1; (x/y, <5) .5, .5; (NA, <5) 1, 0; }",
           R"(probability ("c" "a" "b") { table 1 .5 0 0 0 .5 1 1; })",
           "probability (c | b, a) { table 1, 0, .5, 0, 0, 1, .5, 1; }",
       }) {
    const Network network = parse_with_block(block);
    EXPECT_EQ(network.graph, graph_of("a -> c; b -> c"));
    EXPECT_EQ(network.levels[2], std::vector<std::string>({"so so", "0"}));
    EXPECT_EQ(network.tables[1], std::vector({0.5, 0.5}));
    EXPECT_EQ(network.tables[2], std::vector<double>({1, 0, 0.5, 0.5, 0, 1, 0, 1})) << block;
  }
}

TEST(Bif, ReadsNamesAndLevelsAsBnlearnWritesThem) {
  const Network network = parse_bif(R"(
    probability ( y | my size, x ) {
      (very low, [-2.5_1]) 1, 0; (high, [-2.5_1]) .9, .1; (very low, _1_4]) .8, .2; (high, _1_4]) 0, 1;
    }
    variable my size { type discrete [ 2 ] { high, very low }; }
    variable x { type discrete [ 2 ] { [-2.5_1], _1_4] }; }
    variable y { type discrete [ 2 ] { a|b, c }; }
    probability ( my size ) { table .5, .5; }
    probability ( x | my size ) { (high) 1, 0; (very low) 0, 1; })");
  EXPECT_EQ(network.graph, graph_of(R"("my size" -> x -> y <- "my size")"));
  EXPECT_EQ(network.levels, (std::vector<std::vector<std::string>>{
                                {"high", "very low"}, {"[-2.5_1]", "_1_4]"}, {"a|b", "c"}}));
  EXPECT_EQ(network.tables[1], std::vector<double>({1, 0, 0, 1}));
  EXPECT_EQ(network.tables[2], std::vector<double>({.9, .1, 0, 1, 1, 0, .8, .2}));
}

TEST(Bif, ErrorsNameTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"", "line 3: 'c' has no `probability` block"},
      {"probability (c) { table 0.5 0.4; }", "line 4: the probabilities of 'c' sum to 0.9"},
      {"probability (c) { table 1; }", "line 4: 'c' needs 2 probabilities"},
      {"probability (c) { table nan 1; }", "line 4: 'nan' is not a probability"},
      {"probability (c) { table 0.5", "line 4: expected a probability or ';', but the file ends"},
      {"probability (c | d) { }", "line 4: unknown variable 'd'"},
      {"probability (c | c) { }", "line 4: the block names 'c' twice"},
      {"probability (c | a) { (<5) 1 0; }",
       "line 4: the probabilities of 'c' given (Stable) are m"},
      {"probability (c | a) { (<5) 1 0; (<5) 1 0; }",
       "line 4: the probabilities of 'c' given (<5)"},
      {"probability (c | a) { (5) 1 0; }", "line 4: 'a' has no level '5'"},
      {"variable a { type discrete [1] {x}; }", "line 4: the variable 'a' is declared twice"},
      {"variable d { type discrete [3] {x}; }", "line 4: 'd' declares 3 levels but lists 1"},
      {"/* open", "line 4: a closing */ is missing"},
      {"variable d { type discrete [1] {x}; } probability (c | d) {} probability (d | c) {}",
       "the graph is not of class dag"},
  };
  for (const auto& [block, message] : faults) {
    try {
      parse_with_block(block);
      ADD_FAILURE() << "accepted " << block;
    } catch (const Error& error) {
      EXPECT_EQ(std::string(error.what()).substr(0, message.size()), message);
    }
  }
}

TEST(Bif, BenchmarkNetworksHaveTheirPublishedSizes) {
  const std::string folder = shared_path("networks/");
  if (folder.empty()) GTEST_SKIP() << "needs the benchmark networks";
  const std::vector<std::tuple<std::string, Node, std::size_t>> sizes = {
      {"alarm", 37, 46},     {"andes", 223, 338},   {"asia", 8, 8},      {"barley", 48, 84},
      {"child", 20, 25},     {"insurance", 27, 52}, {"link", 724, 1125}, {"mildew", 35, 46},
      {"munin", 1041, 1397}, {"pigs", 441, 592},    {"sachs", 11, 17}};
  for (const auto& [name, nodes, edges] : sizes) {
    const Graph graph = parse_bif(read_file(folder + name + ".bif.gz")).graph;
    EXPECT_EQ(std::pair(graph.size(), graph.edge_count()), std::pair(nodes, edges)) << name;
  }
}

}  // namespace sepset
