#include "sepset/platform/process.hpp"

#include <gtest/gtest.h>

#include <stdexcept>

namespace sepset {
namespace {

std::vector<std::string> stand_in_with(const std::vector<std::string>& words) {
  std::vector<std::string> command = {SEPSET_STAND_IN};
  command.insert(command.end(), words.begin(), words.end());
  return command;
}

}  // namespace

TEST(Programs, GetTheirArgumentsUnchanged) {
  const std::vector<std::string> words = {"two words", "",  "\"quoted\"", "C:\\my folder\\",
                                          "a\\\\\"b",  "*", "größe 庭",   "$HOME %PATH%"};
  const ProgramRun run = run_program(stand_in_with(words), "", [] {});
  std::string expected;
  for (const std::string& word : words) expected += word + "\n";
  EXPECT_EQ(run.why_not_started, "");
  EXPECT_EQ(run.errors, expected);
  EXPECT_EQ(run.exit_status, std::ssize(words));
}

TEST(Programs, PassOnEveryByteAndMoreThanAPipeHolds) {
  std::string input(3'000'000, '\0');
  for (std::size_t i = 0; i < input.size(); ++i) input[i] = static_cast<char>(i % 257);
  EXPECT_TRUE(run_program(stand_in_with({}), input, [] {}).output == input);
}

TEST(Programs, AreEndedIfTheCallerGivesUp) {
  int calls = 0;
  const auto give_up = [&] {
    if (++calls == 2) throw std::range_error("enough");
  };
  EXPECT_THROW(run_program(stand_in_with({"wait"}), "", give_up), std::range_error);
}

// Where the system learns of it only after the start, the program exits with 127.
TEST(Programs, MayBeAbsent) {
  const ProgramRun run = run_program({"no-such-program-for-sepset"}, "", [] {});
  EXPECT_TRUE(!run.why_not_started.empty() || run.exit_status == 127);
}

}  // namespace sepset
