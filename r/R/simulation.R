# Random graphs and simulated data.

random_graph <- function(graph_class, nodes, degree, seed = NULL, ...) {
  options <- list(graph_class = graph_class, nodes = nodes, degree = degree, ...)
  core("random_graph", list(), c(options, list(seed = drawn_seed(seed))))
}

simulate.sepset_graph <- function(object, nsim = NULL, seed = NULL, ..., rows = nsim,
                                  output = NULL) {
  # A path may name a network, which is no graph.
  is_argument <- is_text(object) && !is.object(object)
  inputs <- list(if (!is_argument) object, if (is_argument) path.expand(object), maybe_path(output))
  drawn <- core("simulate", inputs, list(rows = rows, seed = drawn_seed(seed), ...))
  if (is.null(output)) drawn else invisible(output)
}
