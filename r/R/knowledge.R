# Background knowledge.

knowledge <- function(tiers = list(), forbidden = NULL, required = NULL, adjacent = NULL,
                      apart = NULL) {
  if (!is.list(tiers) || is.object(tiers)) {
    fail('tiers= takes a list, such as list("age", c("diet", "sport"))')
  }
  pairs <- list(forbidden = forbidden, required = required, adjacent = adjacent, apart = apart)
  tiers <- lapply(unname(tiers), function(own) if (inherits(own, "sepset_tier")) own else tier(own))
  structure(c(list(tiers = tiers), Map(pairs_of, pairs, names(pairs))), class = "sepset_knowledge")
}

tier <- function(names, no_edges_within = FALSE, causes_only_next = FALSE) {
  flags <- list(no_edges_within = no_edges_within, causes_only_next = causes_only_next)
  for (flag in names(flags)) {
    if (!isTRUE(flags[[flag]]) && !isFALSE(flags[[flag]])) fail(flag, "= takes TRUE or FALSE")
  }
  structure(c(list(names = as.list(as_words("names", names))), flags), class = "sepset_tier")
}

# A list of lists of two names.
pairs_of <- function(pairs, name) {
  if (length(dim(pairs)) == 2) {
    pairs <- as.data.frame(pairs)
    if (all(c("from", "to") %in% names(pairs))) pairs <- pairs[c("from", "to")]
    pairs <- lapply(seq_len(nrow(pairs)), function(i) lapply(pairs, `[[`, i))
  } else if (is.atomic(pairs) && length(pairs) > 0) {
    pairs <- list(pairs)
  }
  pairs <- lapply(unname(pairs), as_words, name = name)
  if (any(lengths(pairs) != 2) || anyNA(unlist(pairs))) {
    fail(name, '= takes pairs of names: list(c("A", "B")), or a table with the columns from and to')
  }
  lapply(pairs, as.list)
}

print.sepset_knowledge <- function(x, ...) {
  for (i in seq_along(x$tiers)) {
    flags <- names(Filter(isTRUE, x$tiers[[i]]))
    cat("tier ", i, ": ", toString(x$tiers[[i]]$names), sprintf(" [%s]", flags), "\n", sep = "")
  }
  links <- c(forbidden = "->", required = "->", adjacent = "and", apart = "and")
  for (key in names(links)) {
    for (pair in x[[key]]) cat(paste0(key, ":"), pair[[1]], links[[key]], paste0(pair[[2]], "\n"))
  }
  invisible(x)
}

# Knowledge is an input if it is stated in R, and an option if it is a file.
with_knowledge <- function(knowledge, options, run) {
  is_stated <- inherits(knowledge, "sepset_knowledge")
  if (!is_stated && !is.null(knowledge) && !is_text(knowledge)) {
    fail("knowledge= takes what knowledge() returns, or a path")
  }
  if (!is_stated) options$knowledge <- knowledge
  run(if (is_stated) knowledge, options)
}
