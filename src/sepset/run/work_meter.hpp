// Bounds a search whose cost cannot be told in advance. Work is counted in steps, such as nodes and
// edges looked at, so the same input is refused on every machine.
#pragma once

#include "sepset/run/context.hpp"

namespace sepset {

class WorkMeter {
 public:
  /// `refusal` is the error past the limit. The context must outlive the meter.
  WorkMeter(double limit, std::string refusal, const Context& context)
      : limit_(limit), refusal_(std::move(refusal)), context_(context) {}

  /// Throws past the limit, or if the user has stopped the run.
  void spend(std::size_t work) {
    const std::size_t before = std::exchange(spent_, spent_ + work);
    if (before >> 16 != spent_ >> 16) context_.throw_if_stopped();
    if (static_cast<double>(spent_) > limit_) throw Error(refusal_);
  }

  void restart() { spent_ = 0; }

 private:
  double limit_;
  std::string refusal_;
  const Context& context_;
  std::size_t spent_ = 0;
};

}  // namespace sepset
