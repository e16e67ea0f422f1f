# R's side of r.py. Arguments: `learn TABLE KIND`, which prints the seconds of a call; or
# `race GRAPH`, which prints those of a query in sepset and in dagitty, and how many answers differ.
library(sepset)
arguments <- commandArgs(trailingOnly = TRUE)

# The least of five batches, each long enough for R's clock of milliseconds.
seconds_per_call <- function(call) {
  batch <- function(calls) sum(system.time(for (i in seq_len(calls)) call())[1:2])
  calls <- 1
  while ((first <- batch(calls)) < 0.2) calls <- 2 * calls
  min(first, replicate(4, batch(calls))) / calls
}

if (arguments[1] == "learn") {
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
