#include "sepset/io/knowledge/knowledge_file.hpp"

#include <gtest/gtest.h>

#include "sepset/graph/names.hpp"
#include "sepset/io/knowledge/tetrad_knowledge.hpp"
#include "sepset/io/read_data.hpp"
#include "sepset/io/text/file.hpp"
#include "support/cases.hpp"

namespace sepset {
namespace {

KnowledgeSpec knowledge_of(const std::string& text) {
  return parse_knowledge(text, Names({"age", "sex", "dose", "bp1", "bp2", "heart rate", "#n"}));
}

// Reads the texts as the files of --knowledge, --require and --forbid; "" leaves one out.
KnowledgeSpec knowledge_of_files(const std::array<std::string, 3>& texts) {
  std::array<std::optional<std::string>, 3> paths;
  const std::string stem =
      testing::TempDir() + testing::UnitTest::GetInstance()->current_test_info()->name();
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (!texts[i].empty()) write_file(paths[i].emplace(fmt::format("{}{}", stem, i)), texts[i]);
  }
  return read_knowledge({paths[0], paths[1], paths[2]}, Names({"a", "b", "c", "d e"}));
}

template <class Read>
void expect_knowledge_error(Read&& read, std::string_view part) {
  try {
    read();
    ADD_FAILURE() << "no error with: " << part;
  } catch (const Error& error) {
    EXPECT_NE(std::string_view(error.what()).find(part), std::string_view::npos) << error.what();
  }
}

}  // namespace

TEST(KnowledgeFile, ReadsEveryFormOfTetradKnowledge) {
  const KnowledgeSpec expected{
      .tiers = {{{"age", "sex"}, true, false}, {{"bp1", "bp2", "dose"}, false, true}},
      .forbidden = {{"dose", "bp1"}, {"dose", "bp2"}},
      .required = {{"age", "heart rate"}}};
  const std::string plain =
      "/knowledge\naddtemporal\n1* age sex\n2- dose bp*\nforbiddirect\ndose bp1\ndose bp2\n"
      "requiredirect\nage \"heart rate\"";
  for (const std::string& text : std::vector<std::string>{
           plain,
           "200\nx y\n1.0\n-.25 1.0" + plain,
           "200\nx y\n1.0\n-.25 1.0" + plain.substr(plain.find('\n')),
           "/covariance\n200\nx y\n1.0\n-.25 1.0\n\n" + plain,
           "\xEF\xBB\xBF// \"notes\r\nRequireDirect\r\n age\t\"heart rate\" # why\r\n\r\n"
           "ADDTEMPORAL\r\n10-  dose,b*1, *2 sex \r\n3\r\n0* age\r\n0 sex\r\n"
           "ForbidDirect\r\ndose bp*\r\n",
           "addtemporal\r1* age sex\r2- dose bp1 bp2\rforbiddengroup\rdose\rbp1 bp2 dose\r"
           "age\r\"heart rate\"\rrequiredgroup\rage\rheart*\r",
       }) {
    EXPECT_EQ(knowledge_of(text), expected) << text;
  }
  EXPECT_EQ(knowledge_of("addtemporal\n1*- #n").tiers,
            (std::vector<KnowledgeSpec::Tier>{{{"#n"}, true, true}}));
  EXPECT_EQ(knowledge_of("forbiddirect\n#n age\nage #n").forbidden.size(), 2);
}

// Tries every text that each star could stand for.
bool matches_by_trial(std::string_view pattern, std::string_view name) {
  if (pattern.empty()) return name.empty();
  if (pattern[0] != '*')
    return name.starts_with(pattern[0]) && matches_by_trial(pattern.substr(1), name.substr(1));
  return matches_by_trial(pattern.substr(1), name) ||
         (!name.empty() && matches_by_trial(pattern, name.substr(1)));
}

TEST(KnowledgeFile, MatchesPatternsAsTryingEveryTextDoes) {
  std::vector<std::string> words = {""};
  for (std::size_t i = 0; words[i].size() < 5; ++i) {
    for (const char c : {'a', 'b', '*'}) words.push_back(words[i] + c);
  }
  for (const std::string& pattern : words) {
    for (const std::string& name : words) {
      ASSERT_EQ(matches_pattern(pattern, name), matches_by_trial(pattern, name))
          << pattern << " " << name;
    }
  }
}

TEST(KnowledgeFile, ReadsEveryFormOfAList) {
  const KnowledgeSpec expected{.required = {{"a", "b"}, {"c", "d e"}}};
  for (const char* text : {
           "\"\",\"from\",\"to\"\n\"1\",\"a\",\"b\"\n\"2\",\"c\",\"d e\"\n",
           "\"from\",\"to\"\n\"a\",\"b\"\n\"c\",\"d e\"\n",
           "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"c\" \"d e\"\n",
           "\uFEFFFrom;To;\r\na;b;\r\n;;\r\nc;d e;",
           "# list\nTO\tFROM\nb\ta\nd e\tc\nb\ta\n",
           "a, b\nc, d e\n",
           "Arcs from cause to effect\nby Ann, May\n\nfrom,to\na,b\nc,d e\n",
           "sep=;\nfrom;to\na;b\nc;d e\n",
           "sep=|\na|b\nc|d e\n",
           "from,to,why\na,b,see x -> y, page 3\nc,d e\n",
           "id,from,note,to\n1,a,required,b\n2,c,,d e\n",
           "a; b; a -> b; c -> \"d e\"",
           "dag {\nu [latent]\nalone\nb <- a <- u -> c -> \"d e\"\n}",
           "[a][b|a][c][d e|c]",
       }) {
    EXPECT_EQ(knowledge_of_files({"", text, ""}), expected) << text;
  }
  EXPECT_EQ(knowledge_of("from,to,Type\nage,sex,Required\nsex,dose,forbidden\n"
                         "bp2,bp1,adjacent\nage,bp1,apart\n"),
            (KnowledgeSpec{.forbidden = {{"sex", "dose"}},
                           .required = {{"age", "sex"}},
                           .adjacent = {{"bp1", "bp2"}},
                           .apart = {{"age", "bp1"}}}));
}

TEST(KnowledgeFile, CombinesListsAsBnlearnDoes) {
  EXPECT_EQ(knowledge_of_files({"addtemporal\n1 a", "from,to\na,b\nb,c\nc,b",
                                "from,to\na,b\nb,a\nb,c\na,c\nc,a\na,a"}),
            (KnowledgeSpec{.tiers = {{{"a"}}},
                           .forbidden = {{"b", "a"}},
                           .required = {{"a", "b"}},
                           .adjacent = {{"b", "c"}},
                           .apart = {{"a", "c"}}}));
  EXPECT_EQ(
      knowledge_of_files({"", "pdag { a -- b }", "b -- c; a -> c"}),
      (KnowledgeSpec{.forbidden = {{"a", "c"}}, .adjacent = {{"a", "b"}}, .apart = {{"b", "c"}}}));
  EXPECT_EQ(knowledge_of_files({"", "from,to", ""}), KnowledgeSpec{});
}

TEST(KnowledgeFile, NamesThePlaceAndCauseOfAFault) {
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {"", "states nothing"},
           {"from,to\nage,sex", "--require FILE or --forbid FILE"},
           {"from,to,kind\nage,sex,required", "add a column 'type'"},
           {"from,to,type\nage,sex,maybe", "line 2: unknown type 'maybe'"},
           {"from to type\nage sex dose required", "line 2: the row has 4 cells"},
           {"from,to,type\n\nage,age,required", "line 3: 'age' cannot"},
           {"/knowledge\n1 age", "line 2: '1' is in no section"},
           {"addtemporal\nage sex", "line 2: 'age' is neither"},
           {"addtemporal\n99999999999 sex", "line 2: '99999999999' is neither"},
           {"addtemporal\n1 Age\n2 dose\n3 x*", "lines 2 to 4: unknown variables"},
           {"forbiddirect\nage sex dose", "line 2: forbiddirect takes two names"},
           {"forbiddirect\nage \"sex\ndose\"", "line 2: a quote"},
           {"requiredgroup\nage sex\nforbiddirect", "no line of targets"},
           {"200\nx y\n1.0\n-.25 1.0\n", "no /knowledge"},
       }) {
    expect_knowledge_error([&] { knowledge_of(fault.first); }, fault.second);
  }
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {"from,to,kind\na,b,forbidden", "line 2: the arc would be required"},
           {"from,to,edge\na,b,<->", "line 2: each row is an arrow"},
           {"from,to,strength,direction\na,b,0.01,0.5", "the column 'strength'"},
           {"A,b\nb,c", "line 1: unknown variable 'A'"},
           {"a <-> b", "the edge a <-> b cannot be required"},
           {"amp { a -- b }", "the edge a -- b cannot be required"},
           {"a -> B", "unknown variable 'B'"},
           {"a -> b\nb ->> c", "line 2, column 5"},
           {"a,b\ncaf\xE9,b", "--knowledge-encoding"},
       }) {
    expect_knowledge_error([&] { knowledge_of_files({"", fault.first, ""}); }, fault.second);
  }
  expect_knowledge_error([] { knowledge_of("age -> sex"); }, "a graph does not say");
  expect_knowledge_error([] { knowledge_of_files({"", "", "a,b\nb,z"}); }, "Fault2: line 2: ");
  expect_knowledge_error([] { knowledge_of_files({"", "/knowledge", ""}); }, "--knowledge");
  expect_knowledge_error([] { knowledge_of_files({"", "a,b,forbidden", ""}); }, "--knowledge");
  expect_knowledge_error([] { parse_knowledge("forbiddirect\n* *", Names::numbered(3000)); },
                         "limit");
}

TEST(KnowledgeFile, ReadsRealFiles) {
  if (shared_path("data").empty()) GTEST_SKIP() << "the real tables are absent";
  const auto read = [](const std::string& name, const std::string& ending) {
    const LoadedData loaded = read_data(shared_path("data/" + name + ending), {}, {});
    return read_knowledge({shared_path("data/" + name + ".knowledge.txt")}, loaded.dataset.names);
  };
  EXPECT_EQ(read("auto-mpg", ".txt").tiers.size(), 5);
  EXPECT_EQ(read("cites", ".cov.txt").tiers.at(3).names,
            (std::vector<std::string>{"CITES", "PUBS"}));
  expect_knowledge_error([&] { read("abalone", ".txt"); }, "ShkW");
  expect_knowledge_error([&] { read("forest-fires", ".txt"); }, "unknown variable");
}

}  // namespace sepset
