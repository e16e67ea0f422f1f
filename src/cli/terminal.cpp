#include "cli/terminal.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <mutex>
#include <string>

#include "sepset/platform/terminal.hpp"

namespace sepset::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\033[K";

std::mutex screen;
bool progress_shown = false;

void write(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::function<void(std::string_view, std::size_t, std::size_t)> progress_display() {
  using std::chrono::milliseconds;
  if (!is_terminal(stderr)) return {};
  return [next = Clock::now() + milliseconds(500)](std::string_view stage, std::size_t done,
                                                   std::size_t total) mutable {
    const std::lock_guard lock(screen);
    if (Clock::now() < next) return;
    next = Clock::now() + milliseconds(100);
    write(fmt::format("{}{}: {} of {}", kEraseLine, stage, done, total));
    progress_shown = true;
  };
}

}  // namespace

void clear_progress() {
  const std::lock_guard lock(screen);
  if (progress_shown) write(kEraseLine);
  progress_shown = false;
}

void tell(std::string_view text) {
  clear_progress();
  std::string shown;
  for (const unsigned char c : text) {
    const bool control = (c < ' ' && c != '\n' && c != '\t') || c == 0x7f;
    shown += control ? fmt::format("\\x{:02x}", static_cast<int>(c)) : std::string(1, c);
  }
  write(shown);
}

Context on_terminal(Context context) {
  context.on_warning = [](const std::string& message) { tell("warning: " + message + "\n"); };
  context.on_progress = progress_display();
  return context;
}

}  // namespace sepset::cli
