#include "sepset/stats/additive/vectors.hpp"

#include <cmath>

#include "sepset/kernels/kernels.hpp"

namespace sepset {

constexpr std::size_t kPanelColumns = 32;

// A few columns, padded and aligned for the kernels.
template <class Number>
class ColumnPanel {
 public:
  ColumnPanel() = default;
  explicit ColumnPanel(std::span<const Values> columns)
      : count_((columns.size() + 3) / 4 * 4),
        length_(kernels::padded<Number>(columns[0].size())),
        items_(count_ * length_ + kernels::kItemsInALine<Number>) {
    for (std::size_t i = 0; i < columns.size(); ++i)
      std::ranges::copy(columns[i], kernels::aligned(items_.data()) + i * length_);
  }

  void add_products(const ColumnPanel& other, double* out, std::size_t stride) const {
    const auto add_with = [&](auto kernel) {
      kernel(kernels::aligned(items_.data()), count_, kernels::aligned(other.items_.data()),
             other.count_, length_, out, stride);
    };
    if constexpr (std::is_same_v<Number, float>) {
      add_with(kernels::active()->add_rough_dot_products);
    } else {
      add_with(kernels::active()->add_dot_products);
    }
  }

 private:
  std::size_t count_ = 0;
  std::size_t length_ = 0;
  std::vector<Number> items_;
};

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

template <class Number>
void for_each_product_row(std::span<const Values> left, std::span<const Values> right,
                          const Context& context, const ProductVisit& visit) {
  if (left.empty() || right.empty()) return;
  const auto blocks_of = [](std::size_t count) {
    return (count + kPanelColumns - 1) / kPanelColumns;
  };
  const auto block_of = [](std::span<const Values> all, std::size_t block) {
    return all.subspan(block * kPanelColumns,
                       std::min(kPanelColumns, all.size() - block * kPanelColumns));
  };
  std::vector<ColumnPanel<Number>> panels(blocks_of(right.size()));
  context.parallel_for(panels.size(), [&](std::size_t j, int) {
    panels[j] = ColumnPanel<Number>(block_of(right, j));
  });
  const std::size_t width = panels.size() * kPanelColumns;
  context.parallel_for(blocks_of(left.size()), [&](std::size_t block, int) {
    const auto part = block_of(left, block);
    const ColumnPanel<Number> own(part);
    std::vector<double> products(kPanelColumns * width);
    for (std::size_t j = 0; j < panels.size(); ++j)
      own.add_products(panels[j], &products[j * kPanelColumns], width);
    for (std::size_t i = 0; i < part.size(); ++i)
      visit(block * kPanelColumns + i, std::span(products).subspan(i * width, right.size()));
  });
}

template void for_each_product_row<float>(std::span<const Values>, std::span<const Values>,
                                          const Context&, const ProductVisit&);
template void for_each_product_row<double>(std::span<const Values>, std::span<const Values>,
                                           const Context&, const ProductVisit&);

}  // namespace sepset
