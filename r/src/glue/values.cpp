#include "glue/values.hpp"

#include <climits>
#include <list>

#include "glue/keywords.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/render/annotations.hpp"

namespace sepset::r {
namespace {

using api::Json;
using Cells = std::vector<const Json*>;  // null where a row lacks the key

SEXP new_text(const std::string& text) {
  if (text.size() > INT_MAX) fail("the result has more text than R can hold in a string");
  return safe[Rf_mkCharLenCE](text.data(), static_cast<int>(text.size()), CE_UTF8);
}

bool is_absent(const Json* cell) { return cell == nullptr || cell->is_null(); }

SEXPTYPE type_for(const Json& value) {
  if (value.is_string()) return STRSXP;
  if (value.is_boolean()) return LGLSXP;
  if (!value.is_number()) return VECSXP;
  return value.is_number_integer() && std::abs(value.get<double>()) <= INT_MAX ? INTSXP : REALSXP;
}

SEXPTYPE common_type(const Cells& cells) {
  const auto is_number = [](SEXPTYPE type) { return type == INTSXP || type == REALSXP; };
  std::optional<SEXPTYPE> common;
  for (const Json* cell : cells) {
    if (is_absent(cell)) continue;
    const SEXPTYPE type = type_for(*cell);
    if (common && type != *common && !(is_number(type) && is_number(*common))) return VECSXP;
    if (common != REALSXP) common = type;
  }
  return common.value_or(cells.empty() ? STRSXP : LGLSXP);
}

sexp vector_of(const Cells& cells) {
  const SEXPTYPE type = common_type(cells);
  sexp vector = new_vector(type, cells.size());
  for (R_xlen_t i = 0; i < std::ssize(cells); ++i) {
    const Json* const cell = cells[i];
    const bool absent = is_absent(cell);
    if (type == STRSXP) {
      SET_STRING_ELT(vector, i, absent ? NA_STRING : new_text(cell->get_ref<const std::string&>()));
    } else if (type == LGLSXP) {
      LOGICAL(vector)[i] = absent ? NA_LOGICAL : static_cast<int>(cell->get<bool>());
    } else if (type == INTSXP) {
      INTEGER(vector)[i] = absent ? NA_INTEGER : cell->get<int>();
    } else if (type == REALSXP) {
      REAL(vector)[i] = absent ? NA_REAL : cell->get<double>();
    } else if (!absent) {
      SET_VECTOR_ELT(vector, i, to_r(*cell));
    }
  }
  return vector;
}

sexp frame_of(const Json& rows) {
  std::vector<std::string> keys;
  std::vector<Cells> cells;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const auto& [key, value] : rows[row].get_ref<const Json::object_t&>()) {
      const std::size_t column = std::ranges::find(keys, key) - keys.begin();
      if (column == keys.size()) {
        keys.push_back(key);
        cells.emplace_back(rows.size());
      }
      cells[column][row] = &value;
    }
  }
  const sexp columns = new_vector(VECSXP, keys.size());
  for (R_xlen_t i = 0; i < std::ssize(keys); ++i) SET_VECTOR_ELT(columns, i, vector_of(cells[i]));
  return as_frame(columns, keys, rows.size());
}

// The graph's JSON, with one more key if its pictures have annotations.
std::string stored_json(const api::GraphHandle& graph) {
  Json json = graph_json(graph.diagram());
  if (const Annotations* const own = graph.annotations())
    json["annotations"] = {{"edges", own->edges}, {"tiers", own->tiers}};
  return json_line(json);
}

api::GraphHandle restored_graph(const std::string& text) {
  Annotations annotations;
  if (text.find("\"annotations\":") != std::string::npos) {
    const nlohmann::json json = nlohmann::json::parse(text);
    if (const auto own = json.find("annotations"); own != json.end()) {
      own->at("edges").get_to(annotations.edges);
      own->at("tiers").get_to(annotations.tiers);
    }
  }
  return api::GraphHandle(parse_graph_json(text)).with_annotations(std::move(annotations));
}

// R keeps one copy of each text, so equal graphs have their JSON at the same address.
class RecentGraphs {
 public:
  const api::GraphHandle* find(SEXP json) {
    const auto found =
        std::ranges::find_if(kept_, [&](const auto& entry) { return entry.first.data() == json; });
    if (found == kept_.end()) return nullptr;
    kept_.splice(kept_.begin(), kept_, found);
    return &found->second;
  }

  const api::GraphHandle& keep(SEXP json, api::GraphHandle graph) {
    kept_.emplace_front(json, std::move(graph));
    bytes_ += Rf_length(json);
    while (kept_.size() > kMost || (kept_.size() > kLeast && bytes_ > kMostBytes)) {
      bytes_ -= Rf_length(kept_.back().first);
      kept_.pop_back();
    }
    return kept_.front().second;
  }

 private:
  static constexpr std::size_t kLeast = 4;
  static constexpr std::size_t kMost = 256;
  static constexpr std::size_t kMostBytes = 64 << 20;  // of JSON

  std::list<std::pair<sexp, api::GraphHandle>> kept_;  // the latest first
  std::size_t bytes_ = 0;
};

// It is never destroyed, since R has ended by then.
RecentGraphs& recent_graphs() {
  static auto* const graphs = new RecentGraphs;
  return *graphs;
}

}  // namespace

std::string text_of(SEXP element) {
  // R would escape the bytes of UTF-8 in a session that has no locale.
  const char* const bytes = CHAR(element);
  const cetype_t encoding = Rf_getCharCE(element);
  const std::string_view view(bytes);
  if (encoding == CE_UTF8 || std::ranges::all_of(view, [](char c) { return (c & 0x80) == 0; }))
    return bytes;
  if (encoding != CE_LATIN1) {
    try {
      std::ignore = Json(view).dump();
      return bytes;
    } catch (const Json::type_error&) {  // it is not UTF-8
    }
  }
  return safe[Rf_translateCharUTF8](element);
}

std::vector<std::string> texts_of(SEXP strings) {
  std::vector<std::string> texts;
  if (Rf_isNull(strings)) return texts;
  if (!Rf_isString(strings)) fail("expected text, not {}", Rf_type2char(TYPEOF(strings)));
  texts.reserve(Rf_xlength(strings));
  for (R_xlen_t i = 0; i < Rf_xlength(strings); ++i)
    texts.push_back(text_of(STRING_ELT(strings, i)));
  return texts;
}

SEXP field(SEXP list, std::string_view name) {
  if (TYPEOF(list) != VECSXP) return R_NilValue;
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  for (R_xlen_t i = 0; i < Rf_xlength(names); ++i) {
    if (name == CHAR(STRING_ELT(names, i))) return VECTOR_ELT(list, i);
  }
  return R_NilValue;
}

sexp new_vector(SEXPTYPE type, std::size_t size) {
  return safe[Rf_allocVector](type, static_cast<R_xlen_t>(size));
}

void set_attribute(SEXP value, const char* name, SEXP attribute) {
  cpp11::unwind_protect([&] { Rf_setAttrib(value, Rf_install(name), attribute); });
}

sexp named_list(std::initializer_list<std::pair<std::string, SEXP>> fields) {
  sexp list = new_vector(VECSXP, fields.size());
  std::vector<std::string> names;
  for (const auto& [name, value] : fields) {
    SET_VECTOR_ELT(list, std::ssize(names), value);
    names.push_back(name);
  }
  set_attribute(list, "names", to_r(names));
  return list;
}

sexp as_frame(const sexp& columns, std::span<const std::string> names, std::size_t rows) {
  if (rows > INT_MAX) fail("a data frame holds at most {} rows, and there are {}", INT_MAX, rows);
  const sexp numbering = new_vector(INTSXP, 2);
  INTEGER(numbering)[0] = NA_INTEGER;
  INTEGER(numbering)[1] = -static_cast<int>(rows);
  set_attribute(columns, "names", to_r(std::vector(names.begin(), names.end())));
  set_attribute(columns, "class", to_r(std::string("data.frame")));
  set_attribute(columns, "row.names", numbering);
  return columns;
}

sexp to_r(const std::string& text) {
  sexp vector = new_vector(STRSXP, 1);
  SET_STRING_ELT(vector, 0, new_text(text));
  return vector;
}

sexp to_r(const std::vector<std::string>& texts) {
  sexp vector = new_vector(STRSXP, texts.size());
  for (R_xlen_t i = 0; i < std::ssize(texts); ++i) SET_STRING_ELT(vector, i, new_text(texts[i]));
  return vector;
}

sexp to_r(const Json& json) {
  if (json.is_null()) return R_NilValue;
  if (json.is_object()) {
    sexp list = new_vector(VECSXP, json.size());
    const sexp names = new_vector(STRSXP, json.size());
    R_xlen_t i = 0;
    for (const auto& [key, value] : json.get_ref<const Json::object_t&>()) {
      SET_STRING_ELT(names, i, new_text(key));
      SET_VECTOR_ELT(list, i++, to_r(value));
    }
    set_attribute(list, "names", names);
    return list;
  }
  if (!json.is_array()) return vector_of({&json});
  Cells cells;
  cells.reserve(json.size());
  for (const Json& item : json) cells.push_back(&item);
  const bool is_table = !cells.empty() && std::ranges::all_of(cells, &Json::is_object);
  return is_table ? frame_of(json) : vector_of(cells);
}

sexp to_r(const api::GraphHandle& graph) {
  const sexp json = to_r(stored_json(graph));
  if (recent_graphs().find(STRING_ELT(json, 0)) == nullptr) {
    // An equal graph from elsewhere will find this handle, so it must name no source.
    const api::GraphHandle plain(graph.diagram());
    const Annotations* const own = graph.annotations();
    recent_graphs().keep(STRING_ELT(json, 0), own ? plain.with_annotations(*own) : plain);
  }
  sexp value = named_list({{"json", json}});
  set_attribute(value, "class", to_r(std::string("sepset_graph")));
  return value;
}

sexp to_r(const api::Result& answer) {
  sexp value = to_r(answer.json());
  std::vector<std::string> classes = {"sepset_answer"};
  if (const std::optional<bool> verdict = answer.verdict()) {
    const sexp logical = to_r(Json(*verdict));
    set_attribute(logical, "fields", value);
    value = logical;
    classes.insert(classes.begin(), "sepset_verdict");
  }
  set_attribute(value, "text", to_r(respelled(answer.notes() + answer.text())));
  set_attribute(value, "class", to_r(classes));
  return value;
}

Json json_of(SEXP value) {
  if (TYPEOF(value) == VECSXP) {
    SEXP names = Rf_getAttrib(value, R_NamesSymbol);
    Json json = Rf_isNull(names) ? Json::array() : Json::object();
    for (R_xlen_t i = 0; i < Rf_xlength(value); ++i) {
      Json item = json_of(VECTOR_ELT(value, i));
      if (Rf_isNull(names)) {
        json.push_back(std::move(item));
      } else {
        json.get_ref<Json::object_t&>().emplace_back(text_of(STRING_ELT(names, i)),
                                                     std::move(item));
      }
    }
    return json;
  }
  if (Rf_xlength(value) == 0) return nullptr;
  if (Rf_isLogical(value)) return Rf_asLogical(value) == TRUE;
  if (Rf_isNumeric(value)) return Rf_asReal(value);
  return texts_of(value).front();
}

api::GraphHandle handle_of(SEXP graph) {
  SEXP json = field(graph, "json");
  if (!Rf_isString(json) || Rf_xlength(json) != 1)
    fail("this graph was changed by hand; make it anew with as_graph()");
  json = STRING_ELT(json, 0);
  if (const api::GraphHandle* kept = recent_graphs().find(json)) return *kept;
  return recent_graphs().keep(json, restored_graph(text_of(json)));
}

}  // namespace sepset::r
