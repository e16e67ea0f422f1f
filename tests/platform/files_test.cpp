#include "sepset/platform/files.hpp"

#include <gtest/gtest.h>

#include <filesystem>

#include "sepset/base/error.hpp"
#include "sepset/io/text/file.hpp"
#include "sepset/platform/process.hpp"

namespace sepset {

class Files : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directory(folder_); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  auto file_count() const {
    return std::distance(std::filesystem::directory_iterator(folder_), {});
  }

  const std::string folder_ = fmt::format("{}sepset-files-{}", testing::TempDir(), process_id());
  const std::string path_ = folder_ + "/größe 庭.txt";
};

TEST_F(Files, KeepTheirNamesAndBytes) {
  const std::string content = "a\r\nb\n\x1a c";
  EXPECT_FALSE(path_exists(path_));
  write_file(path_, content);
  EXPECT_EQ(read_file(path_), content);
  EXPECT_EQ(size_of_file(open_to_read(path_).get()), content.size());
  EXPECT_EQ(std::filesystem::directory_iterator(folder_)->path().filename(), u8"größe 庭.txt");
}

TEST_F(Files, AreReplacedWholeOrNotAtAll) {
  write_file(path_, "first");
  write_file(path_, "second");
  const auto give_up = [](const Sink& sink) {
    sink("third");
    fail("enough");
  };
  EXPECT_THROW(write_file(path_, give_up), Error);
  EXPECT_EQ(read_file(path_), "second");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Files, AreRemovedIfTheProgramEndsFirst) {
  const ReplacementFile unfinished(path_);
  EXPECT_EQ(file_count(), 1);
  remove_unfinished_file();
  EXPECT_THROW(unfinished.replace_target(), Error);
  EXPECT_FALSE(path_exists(path_));
}

TEST_F(Files, AreToldFromFoldersAndFromEachOther) {
  write_file(path_, "same");
  write_file(folder_ + "/copy", "same");
  EXPECT_TRUE(is_same_file(path_, folder_ + "/./größe 庭.txt"));
  EXPECT_FALSE(is_same_file(path_, folder_ + "/copy"));
  EXPECT_FALSE(is_same_file(folder_ + "/absent", folder_ + "/absent"));
  EXPECT_TRUE(is_folder(folder_));
  EXPECT_FALSE(is_folder(path_) || is_stream(path_));
  EXPECT_THROW(read_file(folder_), Error);
  EXPECT_THROW(write_file(folder_, "text"), Error);
  EXPECT_THROW(write_file(folder_ + "/absent/file", "text"), Error);
}

}  // namespace sepset
