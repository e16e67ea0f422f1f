// Whole files in and out. The path `-` is standard input or output.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "sepset/base/error.hpp"

namespace sepset {

/// The limit on a file's size, after decompression. An offset in it fits 32 bits.
inline constexpr std::size_t kMostFileBytes = 4'000'000'000;

/// Throws past that limit.
void require_file_size(std::size_t bytes);

/// The bytes of a file, decompressed if it is gzipped. Throws if it is unreadable, cut short or
/// past the limit.
std::string read_file(const std::string& path);

/// Converts text in a named encoding to UTF-8, without a byte-order mark. Throws, naming the line,
/// at bytes that the encoding does not have.
std::string to_utf8(std::string_view bytes, const std::string& encoding = "UTF-8");

/// Takes the pieces of an output in turn.
using Sink = std::function<void(std::string_view)>;

/// Writes what `produce` passes to its sink, gzipped if the path ends in `.gz`. The file appears
/// whole or not at all: after any error, an existing one is as it was.
void write_file(const std::string& path, const std::function<void(const Sink&)>& produce);
void write_file(const std::string& path, std::string_view content);

/// Throws now if `write_file` could not create the file, so that a long run is not lost at its end.
void require_writable(const std::string& path);

/// Whether the path ends so, in any letter case and before an optional `.gz`.
bool has_extension(std::string_view path, std::string_view extension);

/// Returns read(), and puts the file's name before the message of any error from it.
template <class Read>
auto naming_file(const std::string& path, Read&& read) {
  try {
    return read();
  } catch (const Error& error) {
    fail(error.kind(), "{}: {}", path == "-" ? "standard input" : path, error.what());
  }
}

}  // namespace sepset
