#include "sepset/imsets/linear_program.hpp"

// CMake defines SEPSET_HAS_CBC and, unless Cbc is linked, SEPSET_CBC_LIBRARY.
#ifdef SEPSET_HAS_CBC
#include <Cbc_C_Interface.h>
#include <Clp_C_Interface.h>
#endif

#include <memory>
#include <mutex>

#include "sepset/base/error.hpp"
#include "sepset/platform/shared_library.hpp"
#include "sepset/platform/signals.hpp"

namespace sepset {

#ifdef SEPSET_HAS_CBC

namespace {

#ifdef SEPSET_CBC_LIBRARY
/// Clp is found too, as one of Cbc's dependencies.
void* solver_function(const char* name) {
  const LibraryFunction function = find_library_function(SEPSET_CBC_LIBRARY, name);
  if (function.address == nullptr) {
    fail(ErrorKind::environment, "imsets need the solver Cbc, which cannot be loaded: {}",
         function.why_absent);
  }
  return function.address;
}

#define SEPSET_COIN(function) reinterpret_cast<decltype(&(function))>(solver_function(#function))
#else
#define SEPSET_COIN(function) (&(function))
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
  keeping_ctrl_c_handler([&] { SEPSET_COIN(Cbc_solve)(model); });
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

#else

namespace {

[[noreturn]] void fail_without_solver() {
  fail(
      "imsets need the solver Cbc, and this sepset was built without it; install Cbc (on Debian, "
      "the package coinor-libcbc-dev) and build again");
}

}  // namespace

LinearOptimum solve_linear(const LinearProgram& /*program*/) { fail_without_solver(); }

std::optional<std::vector<double>> solve_integer(const LinearProgram& /*program*/) {
  fail_without_solver();
}

#endif

}  // namespace sepset
