// A value that is computed on first use and then shared by all threads.
#pragma once

#include <atomic>
#include <memory>

namespace sepset::api {

/// No thread ever waits for another, so each stays free to be interrupted. Two that ask at the same
/// time may both compute the value. Nothing is kept if the computation throws.
template <class T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(); }

  /// Null until the value has been computed.
  const T* peek() const { return value_; }

  template <class Make>
  const T& get(Make&& make) const {
    const T* known = value_;
    if (known != nullptr) return *known;
    std::unique_ptr<const T> made(new T(make()));
    return value_.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
  }

 private:
  mutable std::atomic<const T*> value_ = nullptr;
};

}  // namespace sepset::api
