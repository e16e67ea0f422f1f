#include "sepset/stats/additive/vectors.hpp"

#include <cmath>

#include "sepset/kernels/kernels.hpp"

namespace sepset {
namespace {

constexpr std::size_t kBlock = 16;

// A few columns, padded and aligned for the kernels.
class Panel {
 public:
  Panel() = default;
  explicit Panel(std::span<const Values> columns)
      : count_((columns.size() + 3) / 4 * 4),
        length_(kernels::padded(columns[0].size())),
        items_(count_ * length_ + kernels::kPadding) {
    for (std::size_t i = 0; i < columns.size(); ++i)
      std::ranges::copy(columns[i], kernels::aligned(items_.data()) + i * length_);
  }

  void add_products(const Panel& other, double* out, std::size_t stride) const {
    kernels::active()->add_dot_products(kernels::aligned(items_.data()), count_,
                                        kernels::aligned(other.items_.data()), other.count_,
                                        length_, out, stride);
  }

 private:
  std::size_t count_ = 0;
  std::size_t length_ = 0;
  std::vector<double> items_;
};

}  // namespace

void standardize(Values& values) {
  const Shape shape = shape_of(values);
  const double scale = shape.deviation > 0 ? 1 / shape.deviation : 0;
  for (double& value : values) value = (value - shape.mean) * scale;
}

Values gather(std::span<const double> values, const Rows& rows) {
  Values part(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) part[i] = values[rows[i]];
  return part;
}

Values zero_filled(Values values) {
  for (double& value : values) value = std::isnan(value) ? 0 : value;
  return values;
}

void for_each_product_row(std::span<const Values> left, std::span<const Values> right,
                          const Context& context,
                          const std::function<void(std::size_t, std::span<const double>)>& visit) {
  if (left.empty() || right.empty()) return;
  const auto blocks_of = [](std::size_t count) { return (count + kBlock - 1) / kBlock; };
  const auto block_of = [](std::span<const Values> all, std::size_t block) {
    return all.subspan(block * kBlock, std::min(kBlock, all.size() - block * kBlock));
  };
  std::vector<Panel> panels(blocks_of(right.size()));
  context.parallel_for(panels.size(),
                       [&](std::size_t j, int) { panels[j] = Panel(block_of(right, j)); });
  const std::size_t width = panels.size() * kBlock;
  context.parallel_for(blocks_of(left.size()), [&](std::size_t block, int) {
    const auto part = block_of(left, block);
    const Panel own(part);
    std::vector<double> products(kBlock * width);
    for (std::size_t j = 0; j < panels.size(); ++j)
      own.add_products(panels[j], &products[j * kBlock], width);
    for (std::size_t i = 0; i < part.size(); ++i)
      visit(block * kBlock + i, std::span(products).subspan(i * width, right.size()));
  });
}

}  // namespace sepset
