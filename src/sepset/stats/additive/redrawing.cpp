#include "sepset/stats/additive/redrawing.hpp"

#include <map>

#include "sepset/base/random.hpp"

namespace sepset {
namespace {

constexpr int kSweeps = 12;
constexpr int kAveragedSweeps = 6;
constexpr double kBinsPerDeviation = 8;
constexpr double kLeastVariance = 0.01;  // that the grid can resolve

// One response less its regression, in units of its deviation.
struct Equation {
  std::map<Node, double> weights;  // by column
  Values residuals;
};

// The values that a variable's holes can take. Each is that of an observed row.
struct Grid {
  Rows donors;
  Values observed;  // rows in the donor's bin
  Values drawn;     // holes that took it in the last sweep
};

Grid grid_of(const Design::Variable& variable, const Rows& holes,
             const std::vector<Values>& columns) {
  const Values& line = columns[variable.columns[0]];
  std::vector<bool> is_hole(line.size());
  for (const std::uint32_t r : holes) is_hole[r] = true;
  std::map<long, Rows> bins;
  for (std::uint32_t r = 0; r < line.size(); ++r) {
    if (is_hole[r]) continue;
    const Nodes indicators = variable.response();
    const auto level = std::ranges::find_if(indicators, [&](Node c) { return columns[c][r] > 0; });
    bins[variable.is_labels ? level - indicators.begin() : std::lround(line[r] * kBinsPerDeviation)]
        .push_back(r);
  }
  Grid grid;
  for (auto& [bin, rows] : bins) {
    const auto middle = rows.begin() + std::ssize(rows) / 2;
    std::ranges::nth_element(rows, middle, {}, [&](std::uint32_t r) { return line[r]; });
    grid.donors.push_back(*middle);
    grid.observed.push_back(static_cast<double>(rows.size()));
  }
  grid.drawn.resize(bins.size());
  return grid;
}

class Sampler {
 public:
  Sampler(const Design& design, const Graph& dag, std::vector<Values>& columns)
      : design_(design), dag_(dag), columns_(columns) {}

  void fit(const Correlations& correlations) {
    equations_.clear();
    PartialRegression regression;
    Matrix variance;
    for (Node v = 0; v < design_.size(); ++v) {
      std::vector<Node> given;
      for (const Node u : dag_.parents(v))
        std::ranges::copy(design_[u].columns, std::back_inserter(given));
      for (const Node response : design_[v].response()) {
        regression.fit(correlations, given);
        regression.partial(Nodes(&response, 1), variance);
        const double scale = 1 / std::sqrt(std::max(variance[0][0], kLeastVariance));
        Equation equation{{{response, scale}}, Values(columns_[0].size())};
        const Values slopes = regression.slopes(response);
        for (std::size_t k = 0; k < given.size(); ++k)
          equation.weights[given[k]] = -slopes[k] * scale;
        for (const auto& [column, weight] : equation.weights)
          add_multiple(equation.residuals, weight, columns_[column]);
        equations_.push_back(std::move(equation));
        given.push_back(response);
      }
    }
  }

  void draw(Node v, const Rows& holes, Grid& grid) {
    const std::vector<Node>& own = design_[v].columns;
    const auto part_of = [&](const Equation& equation, const Rows& rows) {
      Values part(rows.size());
      for (const Node c : own) {
        if (const auto weight = equation.weights.find(c); weight != equation.weights.end())
          add_multiple(part, weight->second, gather(columns_[c], rows));
      }
      return part;
    };
    struct Term {
      Values& residuals;
      Values of_donors;
      Values of_holes;
    };
    std::vector<Term> terms;
    for (Equation& equation : equations_) {
      if (equation.weights.contains(v))
        terms.push_back(
            {equation.residuals, part_of(equation, grid.donors), part_of(equation, holes)});
    }
    const Values prior = log_weights(v, grid);
    std::ranges::fill(grid.drawn, 0);
    Values chances;
    for (std::size_t i = 0; i < holes.size(); ++i) {
      const std::uint32_t r = holes[i];
      chances = prior;
      for (Term& term : terms) {
        const double rest = term.residuals[r] -= term.of_holes[i];
        for (std::size_t g = 0; g < chances.size(); ++g)
          chances[g] -= std::pow(rest + term.of_donors[g], 2) / 2;
      }
      const std::size_t g = pick(chances);
      ++grid.drawn[g];
      for (Term& term : terms) term.residuals[r] += term.of_donors[g];
      for (const Node c : own) columns_[c][r] = columns_[c][grid.donors[g]];
    }
  }

 private:
  // The bins are equally wide, so a Gaussian error needs no weights. Any other variable keeps its
  // own shares: they take the place of the Gaussian law that its equations give it without parents.
  Values log_weights(Node v, const Grid& grid) const {
    Values weights(grid.donors.size());
    if (design_[v].has_density && !dag_.parents(v).empty()) return weights;
    const double rows = std::reduce(grid.observed.begin(), grid.observed.end()) +
                        std::reduce(grid.drawn.begin(), grid.drawn.end());
    for (std::size_t g = 0; g < weights.size(); ++g) {
      const double share = (grid.observed[g] + grid.drawn[g]) / rows;
      weights[g] =
          std::log(share) +
          (design_[v].is_labels ? 1 / share : std::pow(columns_[v][grid.donors[g]], 2)) / 2;
    }
    return weights;
  }

  std::size_t pick(Values& log_chances) {
    constexpr double kNegligible = -12;
    const double most = std::ranges::max(log_chances);
    double sum = 0;
    for (double& value : log_chances)
      value = sum += value - most > kNegligible ? std::exp(value - most) : 0;
    return std::ranges::lower_bound(log_chances, sum * random_.uniform()) - log_chances.begin();
  }

  const Design& design_;
  const Graph& dag_;
  std::vector<Values>& columns_;
  std::vector<Equation> equations_;
  Random random_{0};
};

}  // namespace

Correlations redraw_holes(const Design& design, const Graph& dag, const std::vector<Rows>& holes,
                          std::vector<Values>& columns, const Context& context) {
  std::vector<Grid> grids(design.size());
  for (Node v = 0; v < design.size(); ++v) {
    if (!holes[v].empty()) grids[v] = grid_of(design[v], holes[v], columns);
  }
  Sampler sampler(design, dag, columns);
  Correlations latest = design.correlations();
  Correlations mean = latest;
  for (int sweep = 0; sweep < kSweeps && !context.should_stop(); ++sweep) {
    sampler.fit(latest);
    for (Node v = 0; v < design.size() && !context.should_stop(); ++v) {
      if (grids[v].donors.size() > 1) sampler.draw(v, holes[v], grids[v]);
    }
    context.parallel_for(columns.size(), [&](std::size_t c, int) { standardize(columns[c]); });
    latest =
        correlations(std::vector<std::span<const double>>(columns.begin(), columns.end()), context);
    const double share = 1.0 / std::max(sweep - (kSweeps - kAveragedSweeps) + 1, 1);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      for (std::size_t j = 0; j < columns.size(); ++j)
        mean.matrix[i][j] = std::lerp(mean[i][j], latest[i][j], share);
    }
  }
  return mean;
}

}  // namespace sepset
