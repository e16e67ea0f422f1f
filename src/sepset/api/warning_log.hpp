// Keeps the warnings of a run for its JSON, while the user still gets each at once.
#pragma once

#include <memory>
#include <mutex>

#include "sepset/run/context.hpp"

namespace sepset::api {

/// Copies share one list.
class WarningLog {
 public:
  void add(const std::string& message) const {
    const std::lock_guard lock(state_->mutex);
    state_->messages.push_back(message);
  }

  /// The context, with its warnings also added here.
  Context recording(Context context) const {
    context.on_warning = [log = *this, warn = context.on_warning](const std::string& message) {
      log.add(message);
      if (warn) warn(message);
    };
    return context;
  }

  std::vector<std::string> messages() const {
    const std::lock_guard lock(state_->mutex);
    return state_->messages;
  }

 private:
  struct State {
    std::mutex mutex;
    std::vector<std::string> messages;
  };

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace sepset::api
