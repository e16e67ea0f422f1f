#include "cli/program.hpp"
#include "sepset/platform/process.hpp"

int main(int argc, char** argv) { return sepset::cli::run(sepset::program_arguments(argc, argv)); }
