# R's side of r.py and functions.py. The arguments are one of:
#   learn TABLE KIND   prints the seconds of a call
#   race GRAPH         prints those of a query in sepset and in dagitty, and how many answers differ
#   functions MOST_SECONDS MOST_ITEMS GRAPH [TABLE LEVELS]   prints those of each function
library(sepset)
arguments <- commandArgs(trailingOnly = TRUE)

# The least of five batches, each long enough for R's clock of milliseconds.
seconds_per_call <- function(call, batch_seconds = 0.2) {
  batch <- function(calls) sum(system.time(for (i in seq_len(calls)) call())[1:2])
  calls <- 1
  while ((first <- batch(calls)) < batch_seconds) calls <- 2 * calls
  min(first, replicate(4, batch(calls))) / calls
}

graph_calls <- function(graph, most) {
  names <- nodes(graph)
  arrows <- edges(graph)
  x <- arrows$from[1]
  y <- arrows$to[1]
  text <- format(graph)
  small <- random_graph("dag", 5, 2, seed = 1)
  amat <- as.matrix(graph, "bnlearn-amat")
  network <- if (requireNamespace("igraph", quietly = TRUE)) as_igraph(graph)
  calls <- alist(
    as_graph(text), nodes(graph), edges(graph), kind(graph), summary(graph), as.data.frame(graph),
    parents(graph, y), ancestors(graph, y), subgraph(graph, head(names, length(names) / 2)),
    with_edges(graph, "new -> newer"), check(graph), separated(graph, names[1], names[2], names[3]),
    separator(graph, names[1], names[2]), essential(graph), project(graph, "admg", hide = x),
    equivalent(graph, graph), implies(graph, graph), compare(graph, graph, threads = 1),
    aid(graph, graph, "ancestor", threads = 1), count_members(graph), members(graph, limit = most),
    independences(graph, limit = most), heads(graph, limit = most), sets(graph, limit = most),
    imset(small), adjust(graph, x, y, kind = "optimal"), adjustment_sets(graph, x, y, limit = most),
    identify(graph, x, y), random_graph("dag", length(names), 2 * nrow(arrows) / length(names), 1),
    graph_text(graph), as.matrix(graph, "bnlearn-amat"), as_igraph(graph),
    `as_graph of edges` = as_graph(arrows), `as_graph of a matrix` = as_graph(amat, "bnlearn-amat"),
    `as_graph of an igraph` = as_graph(network)
  )
  list(calls = calls, inputs = environment())
}

data_calls <- function(graph, path, levels) {
  frame <- read.csv(path, colClasses = if (levels > 0) "factor" else NA)
  names <- nodes(graph)
  first <- edges(graph)[1, ]
  calls <- alist(
    simulate(graph, nrow(frame), 1, levels = if (levels > 0) levels), load_data(frame, threads = 1),
    test(frame, names[1], names[2], names[3], threads = 1), test_graph(frame, graph, threads = 1),
    fit(frame, graph, threads = 1), effect(frame, graph, first$from, first$to, threads = 1),
    learn(frame, threads = 1),
    `learn with evidence` = evidence(learn(frame, threads = 1, evidence = TRUE))
  )
  without_data <- alist(
    learn_from_oracle(graph, threads = 1), learn_from_test(names, function(...) 1, threads = 1),
    learn_from_score(names, function(child, parents) -length(parents), threads = 1)
  )
  list(calls = c(calls, if (levels == 0) without_data), inputs = environment())
}

# Infinite past the limit, and NaN for a refusal. The first call fills the caches.
limited_seconds <- function(call, most_seconds) {
  start <- sum(proc.time()[1:2])
  setTimeLimit(cpu = most_seconds)
  failure <- tryCatch(is.null(call()), error = identity, finally = setTimeLimit())
  first <- sum(proc.time()[1:2]) - start
  if (inherits(failure, "error")) return(if (first < most_seconds) NaN else Inf)
  if (first > 0.15) first else seconds_per_call(call, 0.03)
}

if (arguments[1] == "functions") {
  graph <- read_graph(arguments[4])
  work <- if (is.na(arguments[5])) {
    graph_calls(graph, as.integer(arguments[3]))
  } else {
    data_calls(graph, arguments[5], as.integer(arguments[6]))
  }
  for (i in seq_along(work$calls)) {
    call <- work$calls[[i]]
    name <- if (isTRUE(nzchar(names(work$calls)[i]))) names(work$calls)[i] else deparse(call[[1]])
    run <- function() suppressWarnings(eval(call, work$inputs))
    cat(name, "\t", limited_seconds(run, as.double(arguments[2])), "\n", sep = "")
  }
} else if (arguments[1] == "learn") {
  table <- read.csv(arguments[2], stringsAsFactors = arguments[3] == "factors")
  cat(seconds_per_call(function() suppressWarnings(learn(table, threads = 1))))
} else {
  graph <- read_graph(arguments[2])
  theirs <- as_dagitty(graph)
  set.seed(1001)
  queries <- replicate(20, sample(nodes(graph), 5), simplify = FALSE)
  runs <- list(
    function() vapply(queries, function(q) as.logical(separated(graph, q[1], q[2], q[3:5])), NA),
    function() vapply(queries, function(q) dagitty::dseparated(theirs, q[1], q[2], q[3:5]), NA)
  )
  cat(vapply(runs, seconds_per_call, 0) / length(queries), sum(runs[[1]]() != runs[[2]]()))
}
