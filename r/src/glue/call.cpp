#include "glue/call.hpp"

#include <csetjmp>

#include "glue/keywords.hpp"

namespace sepset::r {
namespace {

// No frame between R's jump and this one has a destructor. Null stands for an interrupt.
SEXP evaluate(SEXP call, const sexp& token) {
  struct Evaluation {
    SEXP call;
    bool interrupted = false;
  } evaluation{call};
  const auto body = [](void* data) {
    const auto evaluate_call = [](void* expression) {
      R_CheckUserInterrupt();
      return Rf_eval(static_cast<SEXP>(expression), R_BaseEnv);
    };
    const auto note = [](SEXP /*condition*/, void* interrupted) {
      *static_cast<bool*>(interrupted) = true;
      return R_NilValue;
    };
    auto& asked = *static_cast<Evaluation*>(data);
    SEXP caught = PROTECT(Rf_mkString("interrupt"));
    SEXP value =
        R_tryCatch(evaluate_call, asked.call, caught, note, &asked.interrupted, nullptr, nullptr);
    UNPROTECT(1);
    return value;
  };
  const auto on_exit = [](void* place, Rboolean jumps) {
    if (jumps == TRUE) std::longjmp(*static_cast<std::jmp_buf*>(place), 1);
  };
  std::jmp_buf place;
  if (setjmp(place) != 0) throw Jump{token};
  SEXP value = R_UnwindProtect(body, &evaluation, on_exit, &place, token);
  return evaluation.interrupted ? nullptr : value;
}

}  // namespace

sexp call_r(SEXP function, std::initializer_list<SEXP> arguments) {
  const sexp call = cpp11::unwind_protect([&] {
    SEXP made = PROTECT(Rf_lcons(function, R_NilValue));
    SEXP last = made;
    for (SEXP argument : arguments)
      last = SETCDR(last, Rf_cons(Rf_lang2(R_QuoteSymbol, argument), R_NilValue));
    UNPROTECT(1);
    return made;
  });
  SEXP value = evaluate(call, safe[R_MakeUnwindCont]());
  if (value == nullptr) fail_as_stopped();
  return value;
}

sexp call_r(const char* name, std::initializer_list<SEXP> arguments) {
  const sexp function = cpp11::unwind_protect(
      [&] { return Rf_lang3(R_TripleColonSymbol, Rf_install("sepset"), Rf_install(name)); });
  return call_r(function, arguments);
}

void warn(const std::string& message) { call_r("warn", {to_r(respelled(message))}); }

void LongCall::run(const Context& settings, const std::function<void(const Context&)>& work) {
  const Context context = relay_.attach(settings, [this](const std::string& message) {
    show("");
    warn(message);
  });
  try {
    relay_.run([&] { work(context); }, [this] { poll(); });
  } catch (...) {
    show("");
    throw;
  }
  show("");
}

void LongCall::poll() {
  constexpr std::chrono::seconds kQuietTime{1};
  const Clock::time_point now = Clock::now();
  if (now - last_poll_ < api::kPollInterval / 2) return;
  last_poll_ = now;
  call_r("heed_interrupts", {});
  const auto [stage, done, total] = relay_.progress();
  if (!stage.empty() && now - start_ >= kQuietTime)
    show(fmt::format("{}: {} of {}", stage, done, total));
}

void LongCall::show(const std::string& line) {
  if (line != shown_) call_r("show_progress", {to_r(line), to_r(std::exchange(shown_, line))});
}

}  // namespace sepset::r
