# A graph is a list whose `json` is the library's graph JSON, which every later release reads.

as_graph <- function(x, ...) UseMethod("as_graph")

as_graph.default <- function(x, ...) {
  fail(
    "a graph is given as statements, a path, a data frame of edges or a graph of sepset, ",
    "dagitty, bnlearn or igraph, not as an object of class ", class(x)[1]
  )
}

as_graph.sepset_graph <- function(x, nodes = NULL, kind = NULL, ...) {
  chkDots(...)
  if (length(nodes) > 0) x <- with_nodes(x, nodes)
  if (is.null(kind)) x else with_kind(x, kind)
}

as_graph.sepset_result <- function(x, ...) as_graph(x$graph, ...)

as_graph.character <- function(x, ...) {
  if (anyNA(x)) fail("a graph cannot be NA")
  if (length(x) == 0) return(as_graph('{"nodes": [], "edges": []}', ...))
  # A line end marks the text as statements, so that no file is looked for.
  text <- if (length(x) == 1 && x != "") x else paste0(c(x, ""), "\n", collapse = "")
  as_graph(read_graph(text), ...)
}

as_graph.data.frame <- function(x, ...) as_graph(with_edges(character(), x), ...)

read_graph <- function(path, format = NULL, encoding = NULL) {
  path <- one_text(path)
  if (startsWith(path, "~")) path <- path.expand(path)
  core("read_graph", list(path), list(format = format, encoding = encoding))
}

save_graph <- function(graph, path, format = NULL, ..., layout_from = NULL) {
  whole <- if (inherits(graph, "sepset_result")) graph$json
  to <- destination(path.expand(one_text(path)), maybe_text(format), layout_from)
  invisible(core("save_graph", list(graph, whole, to), list(...)))
}

graph_text <- function(graph, format = NULL, ...) {
  if (isTRUE(format %in% c("png", "pdf"))) fail(format, " is no text; use save_graph()")
  core("graph_text", list(graph, destination(NULL, maybe_text(format))), list(...))
}

destination <- function(path, format = NULL, layout_from = NULL) {
  list(path = if (is.null(path)) "-" else path, format = format, layout_from = layout_from)
}

graph_entries <- function(graph) core("entries", list(graph))

nodes <- function(graph) core("nodes", list(graph))

edges <- function(graph) edge_frame(graph_entries(graph)$edges)[c("from", "type", "to")]

# JSON cannot say which columns a table without rows has.
edge_frame <- function(rows) {
  if (length(rows) == 0) return(data.frame(from = rows, type = rows, to = rows))
  rows[union(c("from", "type", "to"), names(rows))]
}

kind <- function(graph) graph_entries(graph)$kind

flagged <- function(graph, flag) core("flagged", list(graph, one_text(flag)))

parents <- function(graph, nodes) core("parents", list(graph, nodes))
children <- function(graph, nodes) core("children", list(graph, nodes))
spouses <- function(graph, nodes) core("spouses", list(graph, nodes))
neighbours <- function(graph, nodes) core("neighbours", list(graph, nodes))
adjacents <- function(graph, nodes) core("adjacents", list(graph, nodes))
ancestors <- function(graph, nodes) core("ancestors", list(graph, nodes))
descendants <- function(graph, nodes) core("descendants", list(graph, nodes))

subgraph <- function(graph, nodes) core("subgraph", list(graph, nodes))
with_nodes <- function(graph, nodes) core("with_nodes", list(graph, nodes))
without_nodes <- function(graph, nodes) core("without_nodes", list(graph, nodes))
with_edges <- function(graph, edges) core("with_edges", list(graph, edge_words(edges)))
without_edges <- function(graph, edges) core("without_edges", list(graph, edge_words(edges)))
with_kind <- function(graph, kind) core("with_kind", list(graph, maybe_text(kind)))
with_flag <- function(graph, flag, nodes) core("with_flag", list(graph, one_text(flag), nodes))

# From, type and to of each edge in turn.
edge_words <- function(edges) {
  if (is.character(edges) && !is.matrix(edges)) edges <- stated_edges(edges)
  if (is.matrix(edges)) edges <- as.data.frame(edges)
  if (!is.data.frame(edges) || !all(c("from", "to") %in% names(edges))) {
    fail("edges are statements, or a data frame with the columns from, type and to")
  }
  type <- if ("type" %in% names(edges)) edges[["type"]] else rep("->", nrow(edges))
  as.vector(do.call(rbind, lapply(list(edges$from, type, edges$to), as_words, name = "edges")))
}

stated_edges <- function(statements) {
  written <- graph_entries(if (length(statements) > 0) c(statements, "") else statements)
  edges <- edge_frame(written$edges)
  if (length(written) > 2 || ncol(edges) > 3 || !all(written$nodes %in% unlist(edges))) {
    fail("give only edges here, without a header, attributes or lone nodes")
  }
  edges
}

format.sepset_graph <- function(x, ...) sub("\n$", "", core("statements", list(x)))

as.character.sepset_graph <- function(x, ...) format(x)

print.sepset_graph <- function(x, ...) {
  writeLines(format(x))
  invisible(x)
}

as.data.frame.sepset_graph <- function(x, ...) {
  rows <- edge_frame(graph_entries(x)$edges)
  cbind(rows[c("from", "type", "to")], attribute_columns(rows$attributes, nrow(rows)))
}

# A column for each attribute: logical for a flag, numbers if all are, and else text.
attribute_columns <- function(lists, rows = length(lists)) {
  keys <- unique(unlist(lapply(lists, names)))
  columns <- lapply(keys, function(key) {
    values <- unlist(lapply(lists, function(own) if (is.null(own[[key]])) NA else own[[key]]))
    if (is.logical(values)) return(!is.na(values))
    numbers <- suppressWarnings(as.double(values))
    if (identical(is.na(numbers), is.na(values))) numbers else values
  })
  frame_of(stats::setNames(columns, as.character(keys)), rows)
}

summary.sepset_graph <- function(object, ...) {
  types <- edges(object)$type
  structure(
    list(
      kind = kind(object), nodes = length(nodes(object)), edges = c(table(types)),
      check = check(object)
    ),
    class = "summary.sepset_graph"
  )
}

print.summary.sepset_graph <- function(x, ...) {
  types <- if (length(x$edges) > 0) paste0(" (", toString(paste(x$edges, names(x$edges))), ")")
  cat("nodes: ", x$nodes, "\nedges: ", sum(x$edges), types, "\n", sep = "")
  print(x$check)
  invisible(x)
}

Ops.sepset_graph <- function(e1, e2) {
  operator <- get(".Generic")
  if (!operator %in% c("==", "!=")) fail("graphs have only the operators == and !=")
  core("equal", list(e1, e2)) == (operator == "==")
}
