#include "sepset/io/formats/unread_formats.hpp"

#include "sepset/base/words.hpp"

namespace sepset {

void refuse_unread_format(std::string_view text) {
  struct Unread {
    std::string_view opening;
    std::string_view piece;  // anywhere in the text
    std::string_view name;
    std::string_view remedy;
  };
  constexpr std::string_view kAsText = "save the graph from Tetrad as text";
  constexpr std::string_view kAsBif = "save the network as BIF";
  constexpr std::string_view kAsGraphml = "save the graph as GraphML";
  constexpr Unread kUnread[] = {
      {"{", "\"edgesSet\"", "Tetrad's JSON", kAsText},
      {"{", "\"multigraph\"", "NetworkX's JSON", kAsGraphml},
      {"<", "<BIF", "XMLBIF", kAsBif},
      {"<", "<smile", "GeNIe's XDSL", kAsBif},
      {"<", "<gexf", "GEXF", kAsGraphml},
      {"<", "<variables>", "Tetrad's XML", kAsText},
      {"net", "\npotential", "Hugin's NET", kAsBif},
      {"belief network", "", "DSC", kAsBif},
      {"graph", " node [\n", "GML", kAsGraphml},
      {"*", "ertices ", "Pajek's format", kAsGraphml},
  };
  text = trim(text);
  for (const Unread& format : kUnread) {
    if (text.starts_with(format.opening) && text.find(format.piece) != std::string_view::npos) {
      fail("this is {}, which is not read; {}", format.name, format.remedy);
    }
  }
}

}  // namespace sepset
