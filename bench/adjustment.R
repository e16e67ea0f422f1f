# dagitty's minimal adjustment sets. Arguments: a graph's file, X, Y, and the most sets.
# Prints the least processor seconds of a call, and then each set on a line.
arguments <- commandArgs(trailingOnly = TRUE)
graph <- dagitty::dagitty(paste(readLines(arguments[1]), collapse = "\n"))
list_sets <- function() {
  dagitty::adjustmentSets(graph, arguments[2], arguments[3], max.results = as.numeric(arguments[4]))
}
least <- Inf
spent <- 0
for (round in 1:5) {
  seconds <- sum(system.time(sets <- list_sets())[1:2])
  least <- min(least, seconds)
  spent <- spent + seconds
  if (spent > 2) break
}
cat(least, "\n")
for (set in sets) cat(set, "\n")
