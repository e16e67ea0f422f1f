#include "sepset/learn/order/refitting.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/learn/order/order_search.hpp"

namespace sepset {

void refit_to_own_graph(const Dataset& data, Statistics& statistics, double penalty,
                        const Context& context) {
  constexpr int kRounds = 3;
  const Knowledge none;
  const Problem problem{data.names,
                        subtract(all_nodes(data.size()), constant_variables(data)),
                        GraphClass::dag,
                        none,
                        statistics.test(),
                        0,
                        data.file_order.size(),
                        context};
  StatisticalModel& model = statistics.model();
  for (int round = 0; round < kRounds && model.needs_graph() && !context.should_stop(); ++round) {
    const Graph dag = search_orders(problem, *model.score(penalty, context));
    model.refit(dag, context);
  }
}

}  // namespace sepset
