// The other program of process_test.cpp. It copies its input to its output, lists its arguments on
// standard error, and exits with their number. Given only `wait`, it first waits for a minute.
#include <chrono>
#include <cstdio>
#include <thread>

#include "sepset/io/text/file.hpp"
#include "sepset/platform/process.hpp"
#include "sepset/platform/terminal.hpp"

int main(int argc, char** argv) {
  const std::vector<std::string> words = sepset::program_arguments(argc, argv);
  if (words == std::vector<std::string>{"wait"})
    std::this_thread::sleep_for(std::chrono::minutes(1));
  sepset::prepare_terminal();
  sepset::write_file("-", sepset::read_file("-"));
  for (const std::string& word : words) std::fputs((word + "\n").c_str(), stderr);
  return static_cast<int>(words.size());
}
