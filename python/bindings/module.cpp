#include "bindings/bindings.hpp"

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro's own signature
NB_MODULE(_core, module) {
  using namespace sepset::python;
  module.attr("version") = SEPSET_VERSION;
  const nb::object error = nb::module_::import_("sepset._errors").attr("Error");
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* type) {
        try {
          std::rethrow_exception(thrown);
        } catch (const sepset::Error& cause) {
          PyErr_SetObject(static_cast<PyObject*>(type), to_str(cause.what()).ptr());
        }
      },
      error.inc_ref().ptr());
  bind_tables(module);
  bind_graphs(module);
  bind_replicates(module);
  bind_commands(module);
}
