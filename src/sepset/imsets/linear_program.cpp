#include "sepset/imsets/linear_program.hpp"

#include <coin/Cbc_C_Interface.h>
#include <coin/Clp_C_Interface.h>
#include <dlfcn.h>

#include <cmath>
#include <csignal>
#include <memory>
#include <mutex>
#include <utility>

#include "sepset/base/error.hpp"

namespace sepset {
namespace {

#ifdef SEPSET_LINKS_CBC
#define SEPSET_COIN(function) (&(function))
#else
/// Clp comes with it, as one of its dependencies.
constexpr const char* kCbcLibrary = "libCbcSolver.so.3";

void* solver_symbol(const char* name) {
  void* const library = dlopen(kCbcLibrary, RTLD_LAZY | RTLD_LOCAL);
  void* const symbol = library == nullptr ? nullptr : dlsym(library, name);
  if (symbol == nullptr) {
    fail("cannot load the solver Cbc 2.10 (on Debian, the package coinor-libcbc3): {}", dlerror());
  }
  return symbol;
}

#define SEPSET_COIN(function) reinterpret_cast<decltype(&(function))>(solver_symbol(#function))

#endif

using SolverModel = std::unique_ptr<void, void (*)(void*)>;

/// Both solvers take a program in the same compressed columns.
void load_program(decltype(&Clp_loadProblem) load, void* model, const LinearProgram& program) {
  std::vector<CoinBigIndex> starts = {0};
  std::vector<int> rows;
  std::vector<double> values;
  std::vector<double> uppers;
  std::vector<double> costs;
  for (const LinearProgram::Column& column : program.columns) {
    for (const auto [row, value] : column.entries) {
      rows.push_back(row);
      values.push_back(value);
    }
    starts.push_back(static_cast<CoinBigIndex>(rows.size()));
    uppers.push_back(column.upper);
    costs.push_back(column.cost);
  }
  load(model, static_cast<int>(costs.size()), static_cast<int>(program.target.size()),
       starts.data(), rows.data(), values.data(), nullptr, uppers.data(), costs.data(),
       program.target.data(), program.target.data());
}

/// Cbc's driver has global state, and leaves its own handler of Ctrl-C behind.
void run_cbc(void* model) {
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  struct sigaction handler {};
  sigaction(SIGINT, nullptr, &handler);
  SEPSET_COIN(Cbc_solve)(model);
  sigaction(SIGINT, &handler, nullptr);
}

constexpr double kLargestDenominator = 1e9;

/// The first denominator in the number's continued fraction that makes it nearly whole.
double denominator_of(double number) {
  constexpr double kTolerance = 1e-6;
  double before = 0;
  double denominator = 1;
  double rest = number - std::floor(number);
  while (std::abs(std::remainder(number * denominator, 1)) > kTolerance &&
         denominator < kLargestDenominator && rest > 0) {
    const double term = std::floor(1 / rest);
    rest = 1 / rest - term;
    before = std::exchange(denominator, term * denominator + before);
  }
  return denominator;
}

}  // namespace

LinearOptimum solve_linear(const LinearProgram& program) {
  const SolverModel owner(SEPSET_COIN(Clp_newModel)(), SEPSET_COIN(Clp_deleteModel));
  void* const model = owner.get();
  SEPSET_COIN(Clp_setLogLevel)(model, 0);
  load_program(SEPSET_COIN(Clp_loadProblem), model, program);
  SEPSET_COIN(Clp_dual)(model, 0);
  if (const int status = SEPSET_COIN(Clp_status)(model); status != 0) {
    fail("the solver Clp found no optimum (status {})", status);
  }
  const double* values = SEPSET_COIN(Clp_getColSolution)(model);
  const double* prices = SEPSET_COIN(Clp_getRowPrice)(model);
  return {{values, values + program.columns.size()}, {prices, prices + program.target.size()}};
}

std::optional<std::vector<double>> solve_integer(const LinearProgram& program) {
  const SolverModel owner(SEPSET_COIN(Cbc_newModel)(), SEPSET_COIN(Cbc_deleteModel));
  void* const model = owner.get();
  load_program(SEPSET_COIN(Cbc_loadProblem), model, program);
  const int columns = static_cast<int>(program.columns.size());
  for (int j = 0; j < columns; ++j) SEPSET_COIN(Cbc_setInteger)(model, j);
  SEPSET_COIN(Cbc_setLogLevel)(model, 0);
  run_cbc(model);
  if (SEPSET_COIN(Cbc_isProvenInfeasible)(model) != 0) return std::nullopt;
  if (SEPSET_COIN(Cbc_isProvenOptimal)(model) == 0)
    fail("the solver Cbc stopped without an answer");
  const double* values = SEPSET_COIN(Cbc_getColSolution)(model);
  return std::vector<double>(values, values + columns);
}

std::vector<std::int64_t> clear_denominators(std::span<const double> numbers) {
  double scale = 1;
  for (const double number : numbers) {
    scale = std::min(scale * denominator_of(number * scale), kLargestDenominator);
  }
  std::vector<std::int64_t> whole;
  whole.reserve(numbers.size());
  for (const double number : numbers) whole.push_back(std::llround(number * scale));
  return whole;
}

}  // namespace sepset
