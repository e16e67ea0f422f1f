#include "sepset/io/graph_text.hpp"

#include <gtest/gtest.h>

#include "sepset/base/random.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/formats/tetrad_graph.hpp"

namespace sepset {
namespace {

using Cases = std::initializer_list<std::pair<std::string, std::string>>;

void expect_errors(Diagram (*parse)(std::string_view), Cases cases) {
  for (const auto& [text, cause] : cases) {
    try {
      ADD_FAILURE() << text << " was read as " << format_graph_text(parse(text));
    } catch (const Error& error) {
      EXPECT_NE(std::string(error.what()).find(cause), std::string::npos)
          << text << " gave " << error.what();
    }
  }
}

std::string awkward_text(Random& random, int most_pieces) {
  static const std::vector<std::string> pieces = {
      "\\", "\\", "\"", "\n",  "\r",    "\t",   {'\0'}, "u{", "a}", "o", "-", "->", "→",   "é",
      " ",  ";",  "{",  "dag", "graph", "node", "[",    "=",  "+",  ",", ":", "x",  "\x7f"};
  std::string text;
  for (int i = random.below(most_pieces); i >= 0; --i) text += random.pick(pieces);
  return text;
}

Diagram awkward_diagram(Random& random) {
  DiagramBuilder builder;
  const auto attributes = [&] {
    if (random.chance(0.7)) return Attributes{};
    return Attributes{{"k" + awkward_text(random, 2), awkward_text(random, 4)}, {"latent", ""}};
  };
  std::vector<Node> nodes;
  for (int i = random.below(6); i > 0; --i) {
    nodes.push_back(builder.node(awkward_text(random, 3)));
    builder.annotate(nodes.back(), attributes());
    const Ends ends{static_cast<Mark>(random.below(3)), static_cast<Mark>(random.below(3))};
    if (random.chance(0.7)) builder.edge(random.pick(nodes), nodes.back(), ends, attributes());
  }
  std::optional<Kind> kind;
  if (random.chance(0.5)) kind = static_cast<Kind>(random.below(kKinds.words.size()));
  return std::move(builder).build(kind, attributes());
}

}  // namespace

TEST(GraphText, WritesSortedStatementsUnderTheHeader) {
  const Diagram diagram = parse_graph_text(
      R"(DAG g { bb="0,0,1,1"; u [u]; x [e,pos="0.1,0.5"]; z x <- u -> {y "b p"}; y <-> x [beta=-.5] })");
  EXPECT_EQ(format_graph_text(diagram), R"(dag {
bb="0,0,1,1"
u [latent]
x [exposure,pos="0.1,0.5"]
z
u -> "b p"
u -> x
u -> y
x <-> y [beta="-.5"]
}
)");
}

TEST(GraphText, ReadsEachSpellingAsMeant) {
  for (const auto& [text, plain] :
       Cases{{"a -> b <- c", "a -> b; c -> b"},
             {"{a b} -> {c d}", "a -> c; a -> d; b -> c; b -> d"},
             {"a -> {b -> c}", "a -> b; a -> c; b -> c"},
             {"a -> {b -- c} -> d [k]", "b -- c; a -> b [k]; a -> c [k]; b -> d [k]; c -> d [k]"},
             {"{a b} [l]", "a [latent]; b [latent]"},
             {"a [s; source target adjusted=1]", "a [selected,exposure,outcome,adjusted]"},
             {"a [latent=0]; b [selected=0.0]; c [Latent]", "a; b; c [latent]"},
             {"a <-@ b --@ c", "b @-> a; c @-- b"},
             {"a o-> b o-o c <-o d o-- e --o f", "a @-> b @-@ c <-@ d @-- e --@ f"},
             {"a <-o; o->b; c <-other", "o -> a; o -> b; other -> c"},
             {"a\no->b", "a; o -> b"},
             {"a --> b --- c <-- d <--> e", "a -> b -- c <- d <-> e"},
             {"a->b--c<->d", "a -> b -- c <-> d"},
             {"-1 -> -2", R"("-1" -> "-2")"},
             {"a -> b, c -> {d, e},\nf", "a -> b; c -> d; c -> e; f"},
             {"größe→年齢 ↔ c ← d — e", R"("größe" -> "年齢" <-> c <- d -- e)"},
             {"\xEF\xBB\xBF"
              "dag {\r\na\u00a0-> b\r\n}\r\n",
              "dag { a -> b }"},
             {"a ->\n b\n -> c", "a -> b -> c"},
             {"a\n{b c} -> d", "a; b -> d; c -> d"},
             {"strict pdag \"my graph\"\n{ a -- b c -- d };", "pdag { a -- b; c -- d }"},
             {"digraph { graph [bb=\"1\"] a }", "bb=1; a"},
             {"dag -> graph -> node", R"("dag" -> "graph" -> "node")"},
             {"\"a\" + \"b\\\nc\"", "abc"},
             {"a -> b; a -> b; b <- a", "a -> b"}}) {
    EXPECT_EQ(format_graph_text(parse_graph_text(text)), format_graph_text(parse_graph_text(plain)))
        << text;
  }
}

TEST(GraphText, KeepsBackslashesAsDagittyDoes) {
  const Diagram diagram = parse_graph_text(R"("a\b"; "c\\d"; "e\"f"; "g\\"; "h\u{a}")");
  EXPECT_EQ(diagram.graph.names().all(),
            (std::vector<std::string>{R"(a\b)", R"(c\\d)", "e\"f", "g\\", "h\n"}));
  EXPECT_FALSE(diagram.kind);
}

TEST(GraphText, SaysWhereAndWhatIsWrong) {
  expect_errors(parse_graph_text, {{" \n", "empty"},
                                   {"a -> b\r\né-b", "line 2, column 2: expected an edge"},
                                   {"a - b", "column 3: expected an edge"},
                                   {"dag { a -b }", "expected an edge"},
                                   {"a -> ", "the text ends"},
                                   {"a -> ; b", "column 6: expected a node"},
                                   {"a => b", "found '>'"},
                                   {"a ⇒ b", "found '⇒'"},
                                   {"“a” -> b", "straight double quotes"},
                                   {"blood pressure -> b", "column 7: two names"},
                                   {"a -> b, c", "column 7: this comma"},
                                   {"a, b -> c", "column 2: this comma"},
                                   {"a -> b # why", "no comments"},
                                   {"\"a -> b\n\"c\" -> d", "line 1, column 1: this quote"},
                                   {"\"\" -> b", "empty name"},
                                   {R"("\u{100}")", "hexadecimal"},
                                   {"dag { a", "column 5: this '{'"},
                                   {"a }", "closes nothing"},
                                   {"dag { a } b", "text follows"},
                                   {"cpdag { a }", "unknown header 'cpdag'"},
                                   {"cpdag\n{\na\n}", "unknown header"},
                                   {"a [latent", "this '['"},
                                   {"node [latent]", "quote"},
                                   {"dag { x -> o a o->b }", "circle mark"},
                                   {"digraph { a -> b [dir=both] }", "DOT"},
                                   {"digraph { edge [color=red] a -> b }", "DOT's defaults"},
                                   {std::string(100'000, '{'), "limit of 100"}});
}

TEST(GraphText, RefusesGroupsThatMultiplyPastTheLimit) {
  std::string group = "{";
  for (int i = 0; i < 2000; ++i) group += fmt::format("n{} ", i);
  expect_errors(parse_graph_text, {{group + "} -> " + group + "}", "more edges than the limit"}});
}

TEST(GraphText, ReadsALongChainWithoutRecursion) {
  std::string text = "n0";
  for (int i = 1; i <= 200'000; ++i) text += fmt::format("->n{}", i);
  EXPECT_EQ(parse_graph_text(text).graph.edge_count(), 200'000);
}

TEST(GraphText, AnyDiagramSurvivesTextAndJson) {
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    const Diagram diagram = awkward_diagram(random);
    const std::string text = format_graph_text(diagram);
    const std::string json = format_graph_json(diagram);
    ASSERT_TRUE(parse_graph_text(text) == diagram) << text;
    ASSERT_TRUE(parse_graph_json(json) == diagram) << json;
    ASSERT_TRUE(is_json_object(json) && !is_json_object(text)) << text;
  }
}

TEST(GraphJson, SkipsUnknownKeys) {
  const Diagram diagram = parse_graph_json(
      R"({"kind": "pdag", "class": "dag", "run": {"edges": 3}, "nodes": ["C", "B", "A"],
          "edges": [{"from": "B", "to": "A", "type": "--", "support": 0.5}]})");
  EXPECT_EQ(format_graph_text(diagram), "pdag {\nC\nA -- B\n}\n");
}

TEST(GraphJson, NamesTheEntryAtFault) {
  expect_errors(parse_graph_json,
                {{"{\n\"nodes\": [", "line 2"},
                 {"[]", "\"edges\" is missing"},
                 {R"({"edges": 1})", "must be a JSON array"},
                 {R"({"nodes": ["A", 1], "edges": []})", "nodes[1]: expected a JSON string"},
                 {R"({"nodes": ["A", "A"], "edges": []})", "nodes[1]: duplicate name 'A'"},
                 {R"({"nodes": ["A"], "edges": [{"from": "A", "to": "B", "type": "->"}]})",
                  "edges[0]: unknown node 'B'"},
                 {R"({"edges": [{"from": "A", "to": "B"}]})", "edges[0]: \"type\" is missing"},
                 {R"({"edges": [{"from": "A", "to": "B", "type": "=>"}]})", "unknown type '=>'"},
                 {R"({"edges": [], "kind": "lwf"})", "unknown graph kind"},
                 {std::string(100'000, '['), "limit of 100"}});
}

TEST(TetradGraph, ReadsFlagsRemarksAndBlankLines) {
  const Diagram diagram = parse_tetrad_graph(
      "Graph Nodes:\r\nA;B,C;(L)\r\n[S];my var;new\r\n\r\nGraph Edges:\r\n\r\n1. A o-> B\r\n"
      "2. C <-- B dd nl\r\n3. L --> C [L --> C]:0.8000;[no edge]:0.2000\r\nS --- my var pd\r\n"
      "5. my var --o new\r\n\r\nAmbiguous triples (i.e. ...):\r\n<A, B, C>\r\n");
  EXPECT_EQ(format_graph_text(diagram),
            format_graph_text(parse_graph_text(
                R"(pag { L [l]; S [s]; A @-> B -> C <- L; S -- "my var" --@ new })")));
}

TEST(TetradGraph, HasNoKindWithoutCircles) {
  const Diagram diagram = parse_tetrad_graph("Graph Nodes:\nX;Y\nGraph Edges:\nX --> Y\nY --> X");
  EXPECT_EQ(format_graph_text(diagram), "X -> Y\nY -> X\n");
}

TEST(TetradGraph, NamesTheLineAtFault) {
  expect_errors(
      parse_tetrad_graph,
      {{"Graph Nodes:\r\nA;B\r\n\r\nGraph Edges:\r\n1. A -> B", "line 5: expected an edge"},
       {"Graph Nodes:\nA;A", "line 2: duplicate"},
       {"Graph Nodes:\nA;B\nGraph Edges:\nA --> C", "line 4: unknown node 'C'"},
       {"Graph Nodes:\nA;B\nGraph Edges:\nA -> B [A --> B]:1", "line 4: unknown node"},
       {"Graph Nodes:\nA;B\n\n1. A --> B", "'Graph Edges:' is missing"},
       {"A --> B", "starts with"}});
}

}  // namespace sepset
