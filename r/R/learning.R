# Learning a graph from data, from an oracle, or from a test or score of one's own.

learn <- function(data, graph_class = NULL, ..., knowledge = NULL, cluster = NULL) {
  options <- list(graph_class = graph_class, ...)
  if (is.function(options[["test"]])) fail("give a function as the test to learn_from_test()")
  if (!is.null(cluster) && !isTRUE(options[["bootstrap"]] > 0)) {
    warn("cluster= has no effect without bootstrap=")
  }
  spread <- if (!is.null(cluster)) spread_over(cluster)
  learn_with(knowledge, options, function(stated, options) {
    with_data("learn", data, list(spread, stated), options)
  })
}

learn_from_oracle <- function(graph, graph_class = NULL, ..., knowledge = NULL) {
  learn_with(knowledge, list(graph_class = graph_class, ...), function(stated, options) {
    core("learn_from_oracle", list(graph, NULL, stated), options)
  })
}

learn_from_test <- function(names, test, graph_class = NULL, ..., knowledge = NULL) {
  if (!is.function(test)) fail("test= takes a function(x, y, given) that returns a p-value")
  checked <- function(x, y, given) {
    p <- test(x, y, given)
    if (is.null(p) || (is.atomic(p) && length(p) == 1 && is.na(p))) return(NA_real_)
    if (!is.numeric(p) || !isTRUE(p >= 0 & p <= 1)) {
      fail(
        "the test gave ", deparse(p)[1], " for ", x, " and ", y, " given {", toString(given),
        "}; return a p-value or NA"
      )
    }
    p
  }
  learn_with(knowledge, list(graph_class = graph_class, ...), function(stated, options) {
    core("learn_from_test", list(names, checked, stated), options)
  })
}

learn_from_score <- function(names, score, graph_class = NULL, ..., knowledge = NULL) {
  if (!is.function(score)) fail("score= takes a function(child, parents) that returns a number")
  checked <- function(child, parents) {
    value <- score(child, parents)
    if (!is.numeric(value) || !isTRUE(is.finite(value))) {
      fail(
        "the score gave ", deparse(value)[1], " for ", child, " given {", toString(parents),
        "}; return a finite number"
      )
    }
    value
  }
  learn_with(knowledge, list(graph_class = graph_class, ...), function(stated, options) {
    core("learn_from_score", list(names, checked, stated), options)
  })
}

learn_with <- function(knowledge, options, run) {
  found <- with_knowledge(knowledge, options, run)
  found$entries$edges <- edge_frame(found$entries$edges)
  structure(c(found[c("graph", "summary")], found$entries, found["json"]), class = "sepset_result")
}

evidence <- function(result) {
  require_result(result)
  if (is.null(result[["pairs"]]) && nrow(result$edges) > 0) {
    warn("no evidence was computed; learn with evidence=TRUE or a bootstrap")
  }
  pairs <- if (length(result[["pairs"]]) > 0) result$pairs else data.frame()
  names(pairs)[match(c("x", "y"), names(pairs), 0)] <- if (nrow(pairs) > 0) c("from", "to")
  tables <- list(as.data.frame(result), pairs)
  keys <- unique(unlist(lapply(tables, names)))
  frame_of(sapply(keys, simplify = FALSE, function(key) {
    is_list <- any(vapply(tables, function(table) is.list(table[[key]]), NA))
    do.call(c, lapply(tables, function(table) {
      if (key %in% names(table)) table[[key]] else rep(if (is_list) list(NULL) else NA, nrow(table))
    }))
  }))
}

explain <- function(result, x, y) {
  require_result(result)
  rows <- suppressWarnings(evidence(result))
  ends <- c(one_text(x), one_text(y))
  words <- rows[["explanation"]][rows$from %in% ends & rows$to %in% ends]
  if (all(is.na(words))) {
    fail("the pair was not weighed; learn with evidence=TRUE or explain=", deparse(ends))
  }
  words[!is.na(words)][1]
}

require_result <- function(result) {
  if (!inherits(result, "sepset_result")) fail("result= takes what learn() returns")
}

print.sepset_result <- function(x, ...) {
  cat(x$summary)
  print(x$graph)
  invisible(x)
}

summary.sepset_result <- function(object, ...) {
  structure(
    list(text = object$summary, edges = as.data.frame(object), warnings = object$run$warnings),
    class = "summary.sepset_result"
  )
}

print.summary.sepset_result <- function(x, ...) {
  cat(x$text)
  shown <- !vapply(x$edges, is.list, NA) & !names(x$edges) %in% c("explanation", "oriented_by")
  if (nrow(x$edges) > 0) print(x$edges[shown], row.names = FALSE, digits = 3)
  invisible(x)
}

as.data.frame.sepset_result <- function(x, ...) {
  rows <- x$edges[names(x$edges) != "attributes"]
  # The JSON has a flag such as `curved` only where it is true.
  rows[] <- lapply(rows, function(column) if (is.logical(column)) column %in% TRUE else column)
  spread_records(rows, "strength", prefix = "")
}
