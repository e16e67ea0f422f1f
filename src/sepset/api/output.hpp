// Results as files: text or JSON, a graph in any format, a picture, or the report of `learn`.
#pragma once

#include "sepset/api/comparison.hpp"
#include "sepset/api/drawing_options.hpp"
#include "sepset/api/graphs.hpp"
#include "sepset/io/graph_file.hpp"

namespace sepset::api {

/// Throws if the extension names a format that text cannot be saved in, such as `.svg`.
void require_text_file(const std::string& path);

/// The text of an answer, or its JSON if that is asked for or the path ends in `.json`.
void save_answer(const Result& answer, const std::string& path, bool as_json = false);

struct GraphDestination {
  std::string path = "-";
  std::optional<std::string> format = {};  ///< By default, that of the extension.
  /// In a picture, each node goes where the picture of this graph has it.
  std::optional<GraphHandle> layout_from = {};
  DrawingOptions drawing = {};

  /// Whether the extension is `.html`, and no format is named.
  bool names_report() const;
};

/// Make it before the work, as it throws if the format is unknown or lacks a tool.
class GraphWriter {
 public:
  /// `may_report` allows the report, which only the result of `learn` can fill.
  GraphWriter(const GraphDestination& destination, bool may_report, const Context& context);

  /// The bytes of the file. JSON has all the keys of the result.
  std::string content(const GraphResult& result) const;
  void save(const GraphResult& result) const { write_file(path_, content(result)); }

  /// A picture's strokes, as Graphviz's JSON, for a front end that draws on a device of its own.
  /// Make the writer with the format "svg".
  Json strokes(const GraphResult& result) const;

  /// Throws if a report could not draw so many nodes, or the options of a picture name others.
  void require_room(const Names& names) const;

 private:
  bool writes_report() const { return format_ == nullptr; }
  bool draws() const;
  Diagram drawn(const GraphResult& result, const Json& json) const;

  std::string path_;
  const GraphFormat* format_;
  std::optional<Diagram> layout_;
  PictureOptions options_;
  Context context_;
};

struct AdjustAnswer;

/// Saves an answer that can be drawn. The picture of a comparison shows the missing, extra and
/// changed edges, and that of an adjustment the set and the paths that bias.
class AnswerWriter {
 public:
  AnswerWriter(const GraphDestination& destination, const Context& context);

  bool draws() const { return picture_.has_value(); }
  void save(const CompareAnswer& answer) const;
  void save(const AdjustAnswer& answer) const;

 private:
  std::string path_;
  std::optional<GraphWriter> picture_;
};

/// A result that was kept as its JSON.
struct StoredResult : GraphResult {
  /// Throws unless the text is the JSON of a graph.
  explicit StoredResult(std::string_view text);

  Json stored;

  Json json() const override { return stored; }
};

}  // namespace sepset::api
