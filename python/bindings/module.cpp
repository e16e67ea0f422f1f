// The module's entry, its exceptions, and `python -m sepset`.
#include "bindings/keywords.hpp"
#include "cli/program.hpp"

namespace sepset::python {
namespace {

// `errors` is the module `sepset._errors`.
void translate_error(const std::exception_ptr& thrown, void* errors) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::stopped) return PyErr_SetNone(PyExc_KeyboardInterrupt);
    const nb::object type =
        nb::handle(static_cast<PyObject*>(errors))
            .attr(error.kind() == ErrorKind::environment ? "ResourceError" : "Error");
    PyErr_SetObject(type.ptr(), to_message(error.what()).ptr());
  }
}

int run_command_line(const std::vector<nb::bytes>& arguments) {
  std::vector<std::string> words;
  std::ranges::transform(arguments, std::back_inserter(words), from_bytes);
  return without_gil([&] { return cli::run(words); });
}

}  // namespace
}  // namespace sepset::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro's own signature
NB_MODULE(_core, module) {
  using namespace sepset::python;
  // Graphs that are alive when the interpreter ends are no leaks.
  nb::set_leak_warnings(false);
  module.attr("version") = SEPSET_VERSION;
  nb::register_exception_translator(translate_error,
                                    nb::module_::import_("sepset._errors").release().ptr());
  bind_graphs(module);
  bind_data(module);
  bind_operations(module);
  bind_lists(module);
  bind_learning(module);
  module.def("main", run_command_line);
}
