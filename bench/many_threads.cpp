// `many_threads N ARGUMENTS` runs a command of sepset as if on N threads, and then prints the
// seconds that it would take there. It runs every task on one thread and times it. A parallel loop
// counts as long as its busiest worker, where each task goes to the worker that is free first.
//
// That leaves out the contention for memory and locks, and what two threads would both compute
// because neither has finished it yet.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/program.hpp"
#include "sepset/run/context.hpp"
#include "sepset/run/idle_workers.hpp"

namespace {

constexpr double kSecondsToWakeWorkers = 5e-6;

std::size_t pretended_threads = 1;
std::size_t spare_workers = 0;  // of the running task
bool in_task = false;
double seconds_saved = 0;

double pretended_now() {
  return std::chrono::duration<double>(sepset::Clock::now().time_since_epoch()).count() -
         seconds_saved;
}

void schedule(std::size_t count, std::size_t width, std::size_t spare,
              const std::function<void(std::size_t, int)>& task) {
  const bool outer_in_task = std::exchange(in_task, true);
  const std::size_t outer_spare = std::exchange(spare_workers, spare);
  std::vector<double> busy(width);
  const double start = pretended_now();
  for (std::size_t index = 0; index < count; ++index) {
    const auto worker = std::ranges::min_element(busy);
    const double before = pretended_now();
    task(index, static_cast<int>(worker - busy.begin()));
    *worker += pretended_now() - before;
  }
  const double longest = std::ranges::max(busy) + (width > 1 ? kSecondsToWakeWorkers : 0);
  seconds_saved += pretended_now() - start - longest;
  in_task = outer_in_task;
  spare_workers = outer_spare;
}

}  // namespace

namespace sepset {

int Context::workers() const {
  return threads == 1 || in_task ? 1 : static_cast<int>(pretended_threads);
}

// Only the workers that never get a task count as idle.
void Context::parallel_for(std::size_t count, const std::function<void(std::size_t, int)>& task,
                           Tasks tasks) const {
  const auto width = static_cast<std::size_t>(workers());
  if (width == 1 || count == 0 || (count == 1 && tasks == Tasks::plain)) {
    for (std::size_t index = 0; index < count; ++index) task(index, 0);
    return;
  }
  schedule(count, width, std::max(width, count) / count - 1, task);
}

std::size_t idle_workers() { return spare_workers; }

void share_with_idle_workers(std::size_t count, const std::function<void(std::size_t)>& part) {
  if (count > 0)
    schedule(count, std::min(spare_workers + 1, count), 0, [&](std::size_t i, int) { part(i); });
}

}  // namespace sepset

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  pretended_threads = std::max(std::stoul(argv[1]), 1UL);
  const double start = pretended_now();
  const int status = sepset::cli::run({argv + 2, argv + argc});
  fmt::print("\n{}\n", pretended_now() - start);
  return status;
}
