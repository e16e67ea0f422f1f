#include "sepset/io/knowledge/knowledge_file.hpp"

#include "sepset/io/graph_file.hpp"
#include "sepset/io/knowledge/arc_list.hpp"
#include "sepset/io/knowledge/tetrad_knowledge.hpp"
#include "sepset/io/text/decode.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset {
namespace {

bool is_drawn_graph(std::string_view text, const std::string& path) {
  return shows_graph_format(text, path) ||
         std::ranges::any_of(
             std::array{"{", "->", "<-", " -- ", "@-", "→", "←"},
             [&](const char* sign) { return text.find(sign) != std::string::npos; });
}

class KnowledgePool {
 public:
  explicit KnowledgePool(const Names& names) : names_(names), lists_(names) {}

  // `type` is that of the option which gave the file; `--knowledge` has none.
  void read(std::string content, const std::string& path, std::optional<ArcType> type) {
    const Text text(std::move(content), "");
    if (is_tetrad_knowledge(text, names_)) {
      if (type) fail("this is a Tetrad file, not a from/to list; give it to --knowledge");
      spec_ = parse_tetrad_knowledge(text, names_);
    } else if (is_arc_list(text, names_) || !is_drawn_graph(text.view(), path)) {
      lists_.read(text, type);
    } else if (type) {
      lists_.add_graph(parse_graph_file(text.view(), path), *type);
    } else {
      fail(
          "a graph does not say whether its edges are required or forbidden; give it as --require "
          "FILE or --forbid FILE");
    }
  }

  KnowledgeSpec take() {
    lists_.add_to(spec_);
    return std::move(spec_);
  }

 private:
  const Names& names_;
  ArcLists lists_;
  KnowledgeSpec spec_;
};

}  // namespace

KnowledgeSpec parse_knowledge(std::string text, const Names& names) {
  KnowledgePool pool(names);
  pool.read(std::move(text), "", std::nullopt);
  return pool.take();
}

KnowledgeSpec read_knowledge(const KnowledgeFiles& files, const Names& names) {
  KnowledgePool pool(names);
  const auto read = [&](const std::optional<std::string>& path, std::optional<ArcType> type) {
    if (!path) return;
    const std::string bytes = read_file(*path);
    naming_file(*path, [&] {
      pool.read(decode(bytes, files.encoding, "--knowledge-encoding"), *path, type);
    });
  };
  read(files.knowledge, std::nullopt);
  read(files.require, ArcType::required);
  read(files.forbid, ArcType::forbidden);
  return pool.take();
}

}  // namespace sepset
