#include "sepset/causal/formula.hpp"

#include "sepset/base/words.hpp"

namespace sepset {
namespace {

bool is_formula_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::string name_in_formula(const std::string& name) {
  const auto is_plain = [](char c) {
    return is_formula_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '.' || c == ':' ||
           static_cast<unsigned char>(c) >= 0x80;
  };
  if (!name.empty() && std::ranges::all_of(name, is_plain)) return name;
  std::string quoted = "\"";
  for (const char c : name) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::string name_in_latex(const std::string& name) {
  if (name.size() == 1 && is_formula_letter(name[0])) return name;
  std::string text = "\\text{";
  for (const char c : name) {
    if (c == '\\') {
      text += "\\textbackslash{}";
    } else if (c == '^' || c == '~') {
      text += fmt::format("\\{}{{}}", c);
    } else {
      if (std::string_view("#$%&_{}").find(c) != std::string_view::npos) text += '\\';
      text += c;
    }
  }
  return text + '}';
}

class FormulaWriter {
 public:
  FormulaWriter(const EffectFormula& formula, bool is_latex)
      : formula_(formula), is_latex_(is_latex), bindings_(formula.names.size()) {
    for (const Node v : unite(formula.exposures, formula.outcomes)) bindings_[v] = 1;
  }

  std::string equation() {
    const std::string effect =
        fmt::format("P({}{}{}({}))", list(formula_.outcomes), bar(),
                    is_latex_ ? "\\mathrm{do}" : "do", list(formula_.exposures));
    return effect + " = " + product(formula_.product);
  }

 private:
  std::string_view bar() const { return is_latex_ ? " \\mid " : " | "; }

  std::string list(NodeSet nodes) const {
    std::stable_partition(nodes.begin(), nodes.end(),
                          [&](Node v) { return contains(formula_.exposures, v); });
    std::vector<std::string> words;
    for (const Node v : nodes) {
      words.push_back((is_latex_ ? name_in_latex : name_in_formula)(formula_.names[v]) +
                      std::string(bindings_[v] - 1, '\''));
    }
    return join(words, ", ");
  }

  std::string bracketed(const std::string& text) const {
    return is_latex_ ? "\\left[" + text + "\\right]" : "[" + text + "]";
  }

  std::string factor(const FormulaFactor& factor) {
    if (!factor.is_sum()) {
      return fmt::format("P({}{}{})", list(factor.nodes), factor.context.empty() ? "" : bar(),
                         list(factor.context));
    }
    for (const Node v : factor.nodes) ++bindings_[v];
    std::string text = fmt::format("{}sum_{{{}}} {}", is_latex_ ? "\\" : "", list(factor.nodes),
                                   product(factor.terms));
    for (const Node v : factor.nodes) --bindings_[v];
    return text;
  }

  // A sum needs no brackets if nothing follows it.
  std::string side(const std::vector<const FormulaFactor*>& factors, bool is_followed) {
    std::vector<std::string> words;
    for (const FormulaFactor* one : factors) {
      const bool is_closed = one->is_sum() && (is_followed || one != factors.back());
      words.push_back(is_closed ? bracketed(factor(*one)) : factor(*one));
    }
    return words.empty() ? "1" : join(words, " ");
  }

  std::string product(const FormulaProduct& factors) {
    std::vector<const FormulaFactor*> above;
    std::vector<const FormulaFactor*> below;
    for (const FormulaFactor& one : factors) (one.divides ? below : above).push_back(&one);
    if (below.empty()) return side(above, false);
    const std::string numerator = side(above, !is_latex_);
    const std::string divisor = side(below, false);
    if (is_latex_) return "\\frac{" + numerator + "}{" + divisor + "}";
    return numerator + " / " +
           (below.size() > 1 || below[0]->is_sum() ? bracketed(divisor) : divisor);
  }

  const EffectFormula& formula_;
  bool is_latex_;
  std::vector<int> bindings_;  // of each variable, around the place that is being written
};

}  // namespace

FormulaFactor formula_sum(NodeSet over, FormulaProduct terms) {
  NodeSet context = subtract(free_variables(terms), over);
  return {std::move(over), std::move(context), std::move(terms)};
}

NodeSet free_variables(const FormulaProduct& product) {
  std::vector<Node> found;
  for (const FormulaFactor& factor : product) {
    found.insert(found.end(), factor.context.begin(), factor.context.end());
    if (!factor.is_sum()) found.insert(found.end(), factor.nodes.begin(), factor.nodes.end());
  }
  return to_set(std::move(found));
}

std::size_t formula_length(const FormulaProduct& product) {
  std::size_t length = 0;
  for (const FormulaFactor& factor : product) {
    length += factor.nodes.size() +
              (factor.is_sum() ? formula_length(factor.terms) : factor.context.size());
  }
  return length;
}

std::string EffectFormula::text() const { return FormulaWriter(*this, false).equation(); }

std::string EffectFormula::latex() const { return FormulaWriter(*this, true).equation(); }

}  // namespace sepset
