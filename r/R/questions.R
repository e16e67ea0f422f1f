# Questions about graphs and data. Options that have no argument here pass through `...`.

check <- function(graph, graph_class = NULL, ...) {
  core("check", list(graph), list(graph_class = graph_class, ...))
}

separated <- function(graph, x, y, given = NULL, ...) {
  core("separated", list(graph), list(x = x, y = y, given = given, ...))
}

separator <- function(graph, x, y, include = NULL, exclude = NULL, ...) {
  core("separator", list(graph), list(x = x, y = y, include = include, exclude = exclude, ...))
}

independences <- function(graph, all = FALSE, from_sets = FALSE, limit = NULL, ...) {
  options <- list(all = all, from_sets = from_sets, limit = limit, ...)
  rows <- core("independences", list(graph), options)
  if (length(rows) > 0) rows else frame_of(list(x = rows, y = rows, given = list()))
}

essential <- function(graph, graph_class = NULL, ...) {
  core("essential", list(graph), list(graph_class = graph_class, ...))
}

members <- function(graph, graph_class = NULL, limit = NULL, ..., sample = NULL, seed = NULL) {
  if (!is.null(sample)) seed <- drawn_seed(seed)
  options <- list(graph_class = graph_class, limit = limit, sample = sample, seed = seed, ...)
  core("members", list(graph), options)
}

count_members <- function(graph, graph_class = NULL, ...) {
  digits <- core("count_members", list(graph), list(graph_class = graph_class, ...))
  count <- as.double(digits)
  if (count < 2^53) count else structure(count, digits = digits)
}

equivalent <- function(g, h, ...) core("equivalent", list(g, h), list(...))

implies <- function(g, h, ...) core("implies", list(g, h), list(...))

project <- function(graph, to, hide = NULL, select = NULL, ...) {
  core("project", list(graph), list(to = to, hide = hide, select = select, ...))
}

heads <- function(graph, max_size = NULL, limit = NULL, ...) {
  rows <- core("heads", list(graph), list(max_size = max_size, limit = limit, ...))
  if (length(rows) > 0) rows else frame_of(list(head = list(), tail = list()))
}

sets <- function(graph, max_size = NULL, limit = NULL, ...) {
  as.list(core("sets", list(graph), list(max_size = max_size, limit = limit, ...)))
}

imset <- function(graph, ...) core("imset", list(graph), list(...))

compare <- function(truth, learned, graph_class = NULL, ..., output = NULL, layout_from = NULL) {
  options <- list(graph_class = graph_class, ...)
  drawn_answer("compare", list(truth, learned), options, output, layout_from)
}

aid <- function(truth, learned, kind, ...) core("aid", list(truth, learned), list(kind = kind, ...))

test <- function(data, x, y, given = NULL, ...) {
  with_data("test", data, list(), list(x = x, y = y, given = given, ...))
}

test_graph <- function(data, graph, ...) with_data("test_graph", data, list(graph), list(...))

fit <- function(data, graph, ...) with_data("fit", data, list(graph), list(...))
