#include "cli/program.hpp"

int main(int argc, char** argv) { return sepset::cli::run({argv + 1, argv + argc}); }
