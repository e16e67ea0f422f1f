// A bootstrap's data and options as bytes, and replicates computed from them in another process.
// Both processes must have the same version of sepset and the same byte order.
#pragma once

#include "sepset/learn/evidence/bootstrap.hpp"

namespace sepset::api {

class BootstrapJob {
 public:
  /// All that another process needs to compute replicates.
  static std::string pack(const Dataset& data, const LearnOptions& options, std::uint64_t seed,
                          const std::string& version);

  /// Throws unless the bytes were packed with this version.
  BootstrapJob(std::string_view packed, const std::string& version);

  /// The JSON of that replicate's graph.
  std::string replicate(std::size_t index) const;

 private:
  Dataset data_;
  LearnOptions options_;
  std::uint64_t seed_ = 0;
};

}  // namespace sepset::api
