# For peer_formats.py: reads a graph file with dagitty or bnlearn, and prints as JSON the graph that
# the package saw and the package's own text for it.
# Usage: Rscript peer_formats.R FORMAT FILE
format <- commandArgs(TRUE)[1]
file <- commandArgs(TRUE)[2]
text <- paste(readLines(file, encoding = "UTF-8"), collapse = "\n")
as_csv <- function(table) paste(capture.output(write.csv(table)), collapse = "\n")
if (format == "dagitty") {
  package <- "dagitty"
  graph <- dagitty::dagitty(text)
  nodes <- names(graph)
  edges <- as.matrix(dagitty::edges(graph)[, c("v", "e", "w")])
  written <- as.character(graph)
} else {
  package <- "bnlearn"
  if (format == "bnlearn-model") {
    graph <- bnlearn::model2network(text)
    written <- bnlearn::modelstring(graph)
  } else if (format == "bnlearn-arcs") {
    arcs <- as.matrix(read.csv(file))
    graph <- bnlearn::empty.graph(unique(c(arcs)))
    bnlearn::arcs(graph) <- arcs
    written <- as_csv(bnlearn::arcs(graph))
  } else {
    amat <- as.matrix(read.csv(file, row.names = 1, check.names = FALSE))
    graph <- bnlearn::empty.graph(colnames(amat))
    bnlearn::amat(graph) <- amat
    written <- as_csv(bnlearn::amat(graph))
  }
  nodes <- bnlearn::nodes(graph)
  typed <- function(arcs, type) cbind(arcs[, 1], rep(type, nrow(arcs)), arcs[, 2])
  edges <- rbind(
    typed(bnlearn::directed.arcs(graph), "->"), typed(bnlearn::undirected.arcs(graph), "--")
  )
}
answer <- list(
  peer = paste(package, packageVersion(package)), nodes = nodes, edges = unname(edges),
  written = written
)
cat(jsonlite::toJSON(answer, auto_unbox = TRUE))
