# Effects: what to adjust for, whether a formula gives one, and its size.

adjust <- function(graph, x = NULL, y = NULL, given = NULL, ..., output = NULL,
                   layout_from = NULL) {
  options <- list(x = x, y = y, given = given_set(given), ...)
  drawn_answer("adjust", list(graph), options, output, layout_from)
}

adjustment_sets <- function(graph, x = NULL, y = NULL, ..., limit = NULL) {
  as.list(core("adjustment_sets", list(graph), list(x = x, y = y, limit = limit, ...)))
}

identify.sepset_graph <- function(x, exposure = NULL, outcome = NULL, ...) {
  if ("y" %in% ...names()) fail("in identify(), x= is the graph; name exposure= and outcome=")
  core("identify", list(x), list(x = exposure, y = outcome, ...))
}

effect <- function(data, graph, x = NULL, y = NULL, given = NULL, ..., knowledge = NULL) {
  options <- list(x = x, y = y, given = given_set(given), ...)
  with_knowledge(knowledge, options, function(stated, options) {
    with_data("effect", data, list(graph, stated), options)
  })
}

# An empty vector is the empty set, which TRUE is to the glue.
given_set <- function(given) if (!is.null(given) && length(given) == 0) TRUE else given
