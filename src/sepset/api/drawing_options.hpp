// The options of every picture and of the report, for each front end to pass through.
#pragma once

#include "sepset/api/options.hpp"
#include "sepset/io/render/picture_options.hpp"

namespace sepset::api {

struct DrawingOptions : GivenOptions {
  PictureOptions picture = {};

  static const OptionTable<DrawingOptions>& table();

  /// Warns of each of them that was given, because it has no effect `when`.
  void warn_all_unused(std::string_view when, const Context& context) const;
};

}  // namespace sepset::api
