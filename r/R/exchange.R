# Graphs to and from adjacency matrices, dagitty, bnlearn and igraph.

as.matrix.sepset_graph <- function(x, convention, ...) {
  if (missing(convention)) ask_for_convention()
  names <- nodes(x)
  entries <- core("to_matrix", list(x, one_text(convention)))
  matrix(entries, length(names), byrow = TRUE, dimnames = list(names, names))
}

as_graph.matrix <- function(x, convention, ...) {
  if (is.character(x)) return(as_graph(as.data.frame(x), ...))
  if (missing(convention)) ask_for_convention()
  square <- square_matrix(x)
  if (!isTRUE(all(abs(square$entries) < 2^31 & square$entries %% 1 == 0))) {
    fail("an adjacency matrix holds whole numbers, and this one has others")
  }
  inputs <- list(square$names, as.integer(square$entries), one_text(convention))
  as_graph(core("from_matrix", inputs), ...)
}

ask_for_convention <- function() {
  fail(
    "the same matrix is different graphs in different packages; name its convention=, ",
    'such as "pcalg-cpdag", "pcalg-pag" or "bnlearn-amat"'
  )
}

# pcalg's class says which of its two conventions holds.
as_graph.amat <- function(x, ...) {
  as_graph.matrix(unclass(x), paste0("pcalg-", attr(x, "type")), ...)
}

as_dagitty <- function(graph) {
  need_package("dagitty")
  dagitty::dagitty(graph_text(graph, "dagitty"))
}

as_graph.dagitty <- function(x, ...) as_graph(paste0(unclass(x), "\n"), ...)

as_bnlearn <- function(graph) {
  need_package("bnlearn")
  arcs <- as.matrix(as_graph(graph), "bnlearn-amat")
  bnlearn::`amat<-`(bnlearn::empty.graph(rownames(arcs)), value = arcs)
}

as_graph.bn <- function(x, ...) graph_of_arcs(names(x$nodes), x$arcs, ...)

as_graph.bn.fit <- function(x, ...) {
  parents <- lapply(unclass(x), `[[`, "parents")
  graph_of_arcs(names(parents), cbind(unlist(parents), rep(names(parents), lengths(parents))), ...)
}

graph_of_arcs <- function(names, arcs, ...) {
  adjacent <- matrix(0L, length(names), length(names), dimnames = list(names, names))
  if (length(arcs) > 0) adjacent[arcs] <- 1L
  as_graph(adjacent, "bnlearn-amat", ...)
}

symmetric_types <- c("--", "<->", "@-@")

as_igraph <- function(graph) {
  need_package("igraph")
  entries <- graph_entries(graph)
  arcs <- as.data.frame(as_graph(graph))
  arcs <- arcs[c(1, 3, 2, seq_along(arcs)[-(1:3)])]
  back <- arcs[arcs$type %in% symmetric_types, ]
  back[1:2] <- back[2:1]
  lists <- unname(as.list(entries$node_attributes)[entries$nodes])
  made <- igraph::make_empty_graph(0)
  made <- igraph::add_vertices(
    made, length(entries$nodes), attr = c(list(name = entries$nodes), attribute_columns(lists))
  )
  arcs <- rbind(arcs, back)
  ends <- match(rbind(arcs$from, arcs$to), entries$nodes)
  made <- igraph::add_edges(made, ends, attr = as.list(arcs[-(1:2)]))
  whole <- c(entries$attributes, kind = entries$kind)
  for (key in names(whole)) made <- igraph::set_graph_attr(made, key, whole[[key]])
  made
}

as_graph.igraph <- function(x, ...) {
  need_package("igraph")
  on_nodes <- igraph::vertex_attr(x)
  names <- if (is.null(on_nodes[["name"]])) seq_len(igraph::vcount(x)) else on_nodes[["name"]]
  names <- as_words("x", names)
  on_nodes$name <- NULL
  flags <- intersect(names(on_nodes), core("node_flags"))
  on_nodes[flags] <- lapply(on_nodes[flags], as.logical)
  whole <- igraph::graph_attr(x)
  entries <- list(
    kind = whole[["kind"]],
    attributes = attributes_at(whole[names(whole) != "kind" & lengths(whole) == 1], 1),
    nodes = as.list(names),
    node_attributes = if (length(names) > 0) {
      stats::setNames(lapply(seq_along(names), attributes_at, columns = on_nodes), names)
    },
    edges = igraph_edges(x, names)
  )
  as_graph(core("from_entries", list(entries)), ...)
}

# sepset's GraphML calls the type of an edge `kind`.
igraph_edges <- function(x, names) {
  columns <- igraph::edge_attr(x)
  ends <- igraph::as_edgelist(x, names = FALSE)
  key <- intersect(c("type", "kind"), as.character(names(columns)))[1]
  types <- if (is.na(key)) rep(NA, nrow(ends)) else as.character(columns[[key]])
  types[is.na(types)] <- if (igraph::is_directed(x)) "->" else "--"
  if (!igraph::is_directed(x) && !all(types %in% symmetric_types)) {
    fail("an undirected igraph can have only edges of the types ", toString(symmetric_types))
  }
  columns <- columns[!names(columns) %in% key]
  lapply(seq_along(types), function(i) {
    list(
      from = names[ends[i, 1]], to = names[ends[i, 2]], type = types[i],
      attributes = attributes_at(columns, i)
    )
  })
}

# The attributes of one node or edge. TRUE is a flag, and FALSE and NA are no attribute.
attributes_at <- function(columns, i) {
  own <- lapply(Filter(is.atomic, columns), `[[`, i)
  own <- Filter(function(value) !is.na(value) && !isFALSE(value), own)
  if (length(own) == 0) return(NULL)
  lapply(own, function(value) if (isTRUE(value)) TRUE else as_words("x", value))
}
