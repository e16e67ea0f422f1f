#pragma once

#include <algorithm>
#include <chrono>

/// The least wall time of several calls.
template <class Call>
double least_seconds(int repeats, const Call& call) {
  std::chrono::duration<double> least = std::chrono::hours(1);
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    call();
    least = std::min<decltype(least)>(least, std::chrono::steady_clock::now() - start);
  }
  return least.count();
}
