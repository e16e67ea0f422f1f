#include "sepset/stats/additive/nested_fits.hpp"

#include <deque>

#include "sepset/kernels/padded_rows.hpp"

namespace sepset {
namespace {

constexpr double kLeastShare = 1e-290;  // dozens of determined indicators would leave 0

using Blocks = std::span<const Nodes>;

void append(std::vector<Node>& list, Nodes more) {
  list.insert(list.end(), more.begin(), more.end());
}

// `Covariances` is Correlations or PaddedRows.
template <class Covariances>
void copy_entries(const Covariances& covariances, Nodes rows, Nodes columns, PaddedRows& result) {
  result.reshape(rows.size(), columns.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double* from = covariances[rows[i]];
    std::ranges::transform(columns, result[i], [from](Node column) { return from[column]; });
  }
}

// Calls visit(block, shares left). The ratio of the response's generalized variances, with and
// without some columns, is the same as that of theirs, with and without the response. So two
// factors of a block give all its shares.
template <class Covariances, class Visit>
void visit_shares(const Covariances& covariances, Nodes response, Nodes given, Blocks blocks,
                  const Visit& visit) {
  thread_local std::vector<Node> columns;
  thread_local std::vector<double> shares;
  thread_local std::array<PaddedRows, 3> space;
  auto& [factor, without, with] = space;
  const kernels::Target& kernel = *kernels::active();
  columns.assign(given.begin(), given.end());
  append(columns, response);
  const std::size_t known = columns.size();
  for (const Nodes block : blocks) append(columns, block);
  copy_entries(covariances, Nodes(columns).first(known), columns, factor);
  // So that a response that is determined gains a finite amount.
  for (std::size_t i = given.size(); i < known; ++i) factor[i][i] += 10 * kDetermined;
  kernel.factor_rows(factor[0], known, factor.stride(), kDetermined, nullptr);

  for (std::size_t b = 0, first = known; b < blocks.size(); first += blocks[b++].size()) {
    const std::size_t size = blocks[b].size();
    copy_entries(covariances, blocks[b], blocks[b], without);
    with.reshape(size, size);
    kernel.subtract_products(without[0], size, factor[0] + first, given.size(), factor.stride(),
                             without[0]);
    kernel.subtract_products(without[0], size, factor[given.size()] + first, response.size(),
                             factor.stride(), with[0]);
    for (const PaddedRows* block : {&without, &with})
      kernel.factor_rows((*block)[0], size, block->stride(), kDetermined, nullptr);
    shares.resize(size);
    double share = 1;
    for (std::size_t k = 0; k < size; ++k) {
      const double before = without[k][k] * without[k][k];
      const double after = std::max(with[k][k] * with[k][k], kDetermined);
      if (after < before) share = std::max(share * (after / before), kLeastShare);
      shares[k] = share;
    }
    visit(b, std::span<const double>(shares));
  }
}

class BlocksInTurn {
 public:
  using Choose = std::function<std::size_t(const NestedFits&)>;

  BlocksInTurn(Blocks blocks, const Choose& choose) : choose_(choose), kept_(blocks.size()) {
    std::ranges::transform(blocks, kept_.begin(), &Nodes::size);
  }

  // `blocks` starts with block number `first`. The covariances are those that `earlier` other
  // columns leave, and `depth` such matrices are in use.
  template <class Covariances>
  void run(const Covariances& covariances, Nodes response, Nodes given, Blocks blocks,
           std::size_t first, std::size_t earlier, std::size_t depth) {
    const std::size_t others = earlier + given.size();
    if (blocks.size() == 1) {
      return visit_shares(covariances, response, given, blocks,
                          [&](std::size_t, std::span<const double> shares) {
                            kept_[first] = choose_({first, others, shares});
                          });
    }
    thread_local std::deque<Level> levels;
    Level& level = depth < levels.size() ? levels[depth] : levels.emplace_back();
    level.condition(covariances, response, given, blocks);
    const std::size_t half = blocks.size() / 2;
    for (const auto& [start, end] :
         {std::pair<std::size_t, std::size_t>{0, half}, {half, blocks.size()}}) {
      level.given.clear();
      for (std::size_t b = 0; b < blocks.size(); ++b) {
        if (b < start || b >= end) append(level.given, level.blocks[b].first(kept_[first + b]));
      }
      run(level.covariances, level.response, level.given,
          Blocks(level.blocks).subspan(start, end - start), first + start, others, depth + 1);
    }
  }

 private:
  // What some columns leave of the response and of some blocks, whose columns are numbered anew.
  struct Level {
    PaddedRows covariances;
    std::vector<Node> numbers;
    Nodes response;
    std::vector<Nodes> blocks;
    std::vector<Node> given;

    template <class Covariances>
    void condition(const Covariances& old, Nodes old_response, Nodes old_given, Blocks old_blocks) {
      thread_local std::vector<Node> columns;
      thread_local PaddedRows factor;
      columns.assign(old_given.begin(), old_given.end());
      append(columns, old_response);
      for (const Nodes block : old_blocks) append(columns, block);
      const Nodes rest = Nodes(columns).subspan(old_given.size());
      copy_entries(old, old_given, columns, factor);
      copy_entries(old, rest, rest, covariances);
      const kernels::Target& kernel = *kernels::active();
      kernel.factor_rows(factor[0], old_given.size(), factor.stride(), kDetermined, nullptr);
      kernel.subtract_products(covariances[0], rest.size(), factor[0] + old_given.size(),
                               old_given.size(), factor.stride(), covariances[0]);
      numbers.resize(rest.size());
      std::iota(numbers.begin(), numbers.end(), 0);
      Nodes last = response = Nodes(numbers).first(old_response.size());
      blocks.clear();
      for (const Nodes block : old_blocks)
        blocks.push_back(last = Nodes(last.data() + last.size(), block.size()));
    }
  };

  const Choose& choose_;
  std::vector<std::size_t> kept_;  // by block: all its columns, until it has had its turn
};

}  // namespace

void fit_each_block(const Correlations& correlations, Nodes response, Nodes given, Blocks blocks,
                    const std::function<void(const NestedFits&)>& visit) {
  visit_shares(correlations, response, given, blocks,
               [&](std::size_t block, std::span<const double> shares) {
                 visit({block, given.size(), shares});
               });
}

void fit_blocks_in_turn(const Correlations& correlations, Nodes response, Nodes given,
                        Blocks blocks, const BlocksInTurn::Choose& choose) {
  if (!blocks.empty())
    BlocksInTurn(blocks, choose).run(correlations, response, given, blocks, 0, 0, 0);
}

}  // namespace sepset
