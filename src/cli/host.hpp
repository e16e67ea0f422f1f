// The program that runs a command: the terminal, or a language such as Python, which gives inputs
// from memory and takes the outputs. So each command and each message is written once.
#pragma once

#include <cstdint>
#include <memory>

#include "sepset/io/text/file.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

class IndependenceTest;
class Names;
struct DataOptions;
struct Dataset;
struct KnowledgeSpec;
struct LearnOptions;
struct LoadedData;
struct Support;

namespace cli {

struct Host {
  /// Has the channels for warnings, progress and interrupts.
  Context context = {};
  Sink notes = {};
  /// These two may be empty. One stands in for standard output; the other takes the words of an
  /// answer that is written as JSON.
  Sink output = {};
  Sink words = {};
  /// A list ends after so many items.
  std::size_t most_items = SIZE_MAX;

  /// In place of the file DATA, whose name then serves only for messages.
  std::function<LoadedData(const DataOptions&, const Context&)> data = {};
  /// In place of files of knowledge.
  const KnowledgeSpec* knowledge = nullptr;
  /// In place of DATA: a test, and the names of its variables.
  const IndependenceTest* test = nullptr;
  const Names* names = nullptr;
  /// As in `AnalysisOptions`.
  std::function<Support(const Dataset&, const LearnOptions&, std::size_t, const Context&)>
      run_replicates = {};
};

}  // namespace cli
}  // namespace sepset
