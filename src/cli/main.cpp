#include "cli/program.hpp"
#include "sepset/platform/huge_pages.hpp"
#include "sepset/platform/process.hpp"

int main(int argc, char** argv) {
  sepset::start_heap_on_huge_pages();
  return sepset::cli::run(sepset::program_arguments(argc, argv));
}
