// The one entry from R, and the library's errors as R's conditions.
#include <R_ext/Rdynload.h>

#include "glue/operation.hpp"

namespace sepset::r {
namespace {

struct Operation {
  Keywords keywords;
  Body body;
};

std::map<std::string, Operation, std::less<>>& operations() {
  static std::map<std::string, Operation, std::less<>> table;
  return table;
}

sexp dispatch(SEXP name, SEXP inputs, SEXP options) {
  if (operations().empty()) {
    define_data();
    define_graphs();
    define_learning();
    define_lists();
    define_questions();
    def_function<>("options", [] {
      api::Json help;
      for (const auto& [key, operation] : operations()) help[key] = operation.keywords.help();
      return help;
    });
  }
  const Operation& operation = operations().at(CHAR(STRING_ELT(name, 0)));
  return operation.body(inputs, operation.keywords.values(options));
}

// What R's `raise` takes, for the exception that is being handled.
sexp failure() {
  const auto described = [](const std::string& kind, const std::string& message) {
    return to_r(std::vector{kind, message});
  };
  try {
    throw;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::stopped) return described("interrupt", "");
    return described(error.kind() == ErrorKind::environment ? "resource" : "input",
                     respelled(error.what()));
  } catch (const std::bad_alloc&) {
    return described("resource", "there is not enough memory");
  } catch (const std::exception& error) {
    return described("input", error.what());
  }
}

// R jumps only from here, when no C++ object is left.
SEXP call_operation(SEXP name, SEXP inputs, SEXP options) {
  SEXP token = nullptr;
  SEXP failed = nullptr;
  try {
    try {
      return dispatch(name, inputs, options);
    } catch (const cpp11::unwind_exception&) {
      throw;
    } catch (const std::exception&) {
      failed = PROTECT(failure());
    }
  } catch (const Jump& jump) {
    token = PROTECT(jump.token);
  } catch (const cpp11::unwind_exception& jump) {
    token = jump.token;
  }
  if (token != nullptr) R_ContinueUnwind(token);
  SEXP raise = PROTECT(Rf_lang3(R_TripleColonSymbol, Rf_install("sepset"), Rf_install("raise")));
  SEXP value = Rf_eval(PROTECT(Rf_lang2(raise, failed)), R_BaseEnv);
  UNPROTECT(3);
  return value;
}

}  // namespace

void define(const std::string& name, const std::vector<api::Option>& options, Body body) {
  operations().emplace(name, Operation{Keywords(options), std::move(body)});
}

}  // namespace sepset::r

#ifdef _WIN32
#define SEPSET_EXPORT [[gnu::dllexport]]
#else
#define SEPSET_EXPORT [[gnu::visibility("default")]]
#endif

extern "C" SEPSET_EXPORT void R_init_sepset(DllInfo* library) {
  // By way of this type, GCC lets a function pointer change its type without a warning.
  const auto entry = reinterpret_cast<void (*)()>(sepset::r::call_operation);
  const R_CallMethodDef entries[] = {{"call_operation", reinterpret_cast<DL_FUNC>(entry), 3}, {}};
  R_registerRoutines(library, nullptr, entries, nullptr, nullptr);
  R_useDynamicSymbols(library, FALSE);
}
