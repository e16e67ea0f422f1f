#include "bindings/keywords.hpp"

#include "sepset/api/spelling.hpp"

namespace sepset::python {
namespace {

// Filled while the module is imported, and constant after that.
std::vector<api::Option>& offered_options() {
  static std::vector<api::Option> options;
  return options;
}

bool is_path(nb::handle value) { return nb::hasattr(value.type(), "__fspath__"); }

std::string word_of(nb::handle value) {
  if (PyUnicode_Check(value.ptr()) != 0) {
    Py_ssize_t size = 0;
    if (const char* text = PyUnicode_AsUTF8AndSize(value.ptr(), &size))
      return {text, static_cast<std::size_t>(size)};
    // It may be a path with bytes that are not UTF-8.
    PyErr_Clear();
    return from_bytes(
        checked<nb::bytes>(PyUnicode_AsEncodedString(value.ptr(), "utf-8", "surrogateescape")));
  }
  if (PyBytes_Check(value.ptr()) != 0) return from_bytes(nb::borrow<nb::bytes>(value));
  return word_of(checked(is_path(value) ? PyOS_FSPath(value.ptr()) : PyObject_Str(value.ptr())));
}

std::vector<std::string> words_of_value(nb::handle value) {
  if (PyUnicode_Check(value.ptr()) != 0 || PyBytes_Check(value.ptr()) != 0) return {word_of(value)};
  const nb::object items = nb::steal(PyObject_GetIter(value.ptr()));
  if (!items.is_valid()) {
    if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw nb::python_error();
    PyErr_Clear();
    return {word_of(value)};
  }
  constexpr std::size_t kUsualWords = 8;
  std::vector<std::string> words;
  words.reserve(kUsualWords);
  while (const nb::object item = nb::steal(PyIter_Next(items.ptr())))
    words.push_back(word_of(item));
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
  return words;
}

bool is_left_out(nb::handle value) { return value.is_none() || value.ptr() == Py_False; }

// Absent if the value leaves the option out.
std::optional<std::vector<std::string>> words_for(const api::Option& option, nb::handle value) {
  using api::Arity;
  if (option.arity == Arity::flag) {
    const int truth = PyObject_IsTrue(value.ptr());
    if (truth < 0) throw nb::python_error();
    return truth == 0 ? std::nullopt : std::optional(std::vector<std::string>());
  }
  if (is_left_out(value)) return std::nullopt;
  if (option.arity == Arity::list_or_all && value.ptr() == Py_True)
    return std::vector<std::string>();
  std::vector<std::string> words = words_of_value(value);
  if (words.empty() && option.takes_list() && option.arity != Arity::selection) return std::nullopt;
  return words;
}

}  // namespace

Keywords::Keywords(const std::vector<api::Option>& options) {
  for (const api::Option& option : options) options_.emplace(api::keyword(option.name), option);
  offered_options().insert(offered_options().end(), options.begin(), options.end());
}

api::NamedValues Keywords::values(const nb::dict& given) const {
  api::NamedValues values;
  for (const auto& [key, value] : given) {
    const std::string name = from_str(key);
    const auto option = options_.find(name);
    if (option == options_.end())
      throw nb::type_error(fmt::format("unexpected keyword argument '{}'", name).c_str());
    if (auto words = words_for(option->second, value))
      values.emplace(option->second.name, std::move(*words));
  }
  return values;
}

std::vector<std::string> list_of_words(nb::handle value) {
  return is_left_out(value) ? std::vector<std::string>() : words_of_value(value);
}

nb::object to_message(std::string_view text) {
  return to_str(api::respell(text, offered_options(), "True"));
}

}  // namespace sepset::python
