// Pulls the items of a `List` one at a time. The list's `for_each` runs once, on a thread that
// sleeps between batches. A batch ends after `kBatchItems` items or with the first item after
// `kBatchTime`, so the time and memory grow with the items taken and not with the whole list.
#pragma once

#include "sepset/api/list.hpp"
#include "sepset/api/relay.hpp"
#include "sepset/platform/process.hpp"

namespace sepset::api {

/// One thread at a time may use a cursor.
template <class Item>
class Cursor {
 public:
  static constexpr std::size_t kBatchItems = 1024;
  static constexpr std::chrono::milliseconds kBatchTime{2};

  explicit Cursor(List<Item> list) : producer_(std::make_unique<Producer>(std::move(list))) {}
  Cursor(Cursor&&) noexcept = default;
  Cursor& operator=(Cursor&&) = delete;
  ~Cursor() {
    // A fork copied the producer's locks but not its thread, so it cannot be ended there.
    if (process_id() != process_) std::ignore = producer_.release();
  }

  const List<Item>& list() const { return producer_->list; }

  /// Whether `next` would return without waiting.
  bool is_ready() const { return !batch_.empty() || ended_; }

  /// Waits until that is so, and calls `poll` every `kPollInterval`. An error of the list is thrown
  /// after the items before it. An exception from `poll` stops the list, and later calls throw too.
  void wait(const Errand& poll) {
    if (is_ready()) return;
    if (process_id() != process_)
      fail("an iterator cannot go on in a forked process; make it there, or make it a list first");
    try {
      while (!producer_->collect(batch_, ended_)) poll();
    } catch (...) {
      producer_->cancel();
      throw;
    }
  }

  /// Absent at the end of the list.
  std::optional<Item> next(const Errand& poll = [] {}) {
    wait(poll);
    if (batch_.empty()) return std::nullopt;
    std::optional<Item> item = std::move(batch_.front());
    batch_.pop_front();
    return item;
  }

 private:
  class Producer {
   public:
    explicit Producer(List<Item> source) : list(std::move(source)) {
      thread_ = start_worker([this] { produce(); }, cancelled_,
                             [this](std::exception_ptr thrown) { finish(std::move(thrown)); });
    }
    Producer(const Producer&) = delete;
    Producer& operator=(const Producer&) = delete;
    ~Producer() {
      cancel();
      thread_.join();
    }

    void cancel() {
      const std::lock_guard lock(mutex_);
      cancelled_ = true;
      changed_.notify_all();
    }

    /// Fills the empty batch or sets `ended`, and returns true; or false after `kPollInterval`.
    bool collect(std::deque<Item>& batch, bool& ended) {
      std::unique_lock lock(mutex_);
      if (items_.empty() && !running_) {
        running_ = true;
        batch_end_ = Clock::now() + kBatchTime;
        changed_.notify_all();
      }
      changed_.wait_for(lock, kPollInterval, [&] { return !running_ || finished_; });
      if (items_.empty() && failure_) std::rethrow_exception(failure_);
      ended = finished_ && !failure_;
      batch.swap(items_);
      return ended || !batch.empty();
    }

    const List<Item> list;

   private:
    void produce() {
      Context context;
      context.interrupted = [this] { return cancelled_.load(); };
      list.for_each(
          [&](const Item& item) {
            std::unique_lock lock(mutex_);
            items_.push_back(item);
            if (items_.size() >= kBatchItems || Clock::now() >= batch_end_) {
              running_ = false;
              changed_.notify_all();
              changed_.wait(lock, [&] { return running_ || cancelled_; });
            }
            context.throw_if_stopped();
          },
          context);
    }

    void finish(std::exception_ptr thrown) {
      if (thrown && cancelled_) thrown = interrupted_;
      const std::lock_guard lock(mutex_);
      failure_ = std::move(thrown);
      finished_ = true;
      changed_.notify_all();
    }

    const std::exception_ptr interrupted_ = std::make_exception_ptr(
        Error("this iterator was interrupted, and cannot go on; make a new one"));
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Item> items_;
    Clock::time_point batch_end_ = Clock::now() + kBatchTime;
    bool running_ = true;
    bool finished_ = false;
    std::exception_ptr failure_;
    std::atomic<bool> cancelled_ = false;
    std::thread thread_;
  };

  std::int64_t process_ = process_id();
  std::unique_ptr<Producer> producer_;
  std::deque<Item> batch_;
  bool ended_ = false;
};

}  // namespace sepset::api
