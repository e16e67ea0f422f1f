// Runs the work of one call from R, and R's code from within it. Quick work runs on R's thread.
// Other work goes through an `api::Relay`, so that an interrupt stops it and its progress shows.
#pragma once

#include "glue/values.hpp"
#include "sepset/api/relay.hpp"
#include "sepset/api/warning_log.hpp"

namespace sepset::r {

/// R wants to jump out of the call, as after an error or to a handler of `tryCatch`. The jump goes
/// on once the C++ has been left. cpp11 has one token for all jumps, which a call within a call,
/// as from the user's own test, would overwrite.
struct Jump {
  sexp token;
};

/// Calls a function of R. An interrupt becomes the error of a stopped call.
sexp call_r(SEXP function, std::initializer_list<SEXP> arguments);
/// The same for a function of the package.
sexp call_r(const char* name, std::initializer_list<SEXP> arguments);

/// Signals a `sepset_warning`.
void warn(const std::string& message);

class LongCall {
 public:
  /// Calls work(context) on another thread, with the seed and the threads of `settings`.
  void run(const Context& settings, const std::function<void(const Context&)>& work);
  /// From the work: waits until R's thread has run the code.
  void ask(const api::Errand& code) { relay_.ask(code); }

  bool stopped() const { return relay_.stopped(); }

 private:
  void poll();
  void show(const std::string& line);

  api::Relay relay_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_poll_ = start_;
  std::string shown_;
};

/// Returns work(context), which must not touch R.
template <class Work>
auto run(bool quick, const Context& context, Work&& work) {
  std::optional<decltype(work(context))> result;
  if (quick) {
    const api::WarningLog log;
    result.emplace(work(log.recording(context)));
    for (const std::string& message : log.messages()) warn(message);
    return std::move(*result);
  }
  LongCall call;
  call.run(context, [&](const Context& attached) { result.emplace(work(attached)); });
  if (!result || call.stopped()) fail_as_stopped();
  return std::move(*result);
}

}  // namespace sepset::r
