#include "sepset/io/knowledge/knowledge_file.hpp"

#include "sepset/io/knowledge/arc_list.hpp"
#include "sepset/io/knowledge/tetrad_knowledge.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset {
namespace {

class KnowledgePool {
 public:
  explicit KnowledgePool(const Names& names) : names_(names), lists_(names) {}

  void read(const Text& text, std::optional<ArcType> type) {
    if (!is_tetrad_knowledge(text, names_)) return lists_.read(text, type);
    if (type) fail("this is a Tetrad file, not a from/to list; give it to --knowledge");
    spec_ = parse_tetrad_knowledge(text, names_);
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
  pool.read(Text(std::move(text), ""), std::nullopt);
  return pool.take();
}

KnowledgeSpec read_knowledge(const KnowledgeFiles& files, const Names& names) {
  KnowledgePool pool(names);
  const auto read = [&](const std::optional<std::string>& path, std::optional<ArcType> type) {
    if (!path) return;
    std::string bytes = read_file(*path);
    naming_file(*path, [&] { pool.read(Text(std::move(bytes), files.encoding), type); });
  };
  read(files.knowledge, std::nullopt);
  read(files.require, ArcType::required);
  read(files.forbid, ArcType::forbidden);
  return pool.take();
}

}  // namespace sepset
