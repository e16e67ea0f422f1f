# An answer is the list of the command's JSON, with its words as the attribute `text`. R's `if`
# takes no list, so a yes or no is a logical, with that list as the attribute `fields`.

as.list.sepset_answer <- function(x, ...) {
  if (is.logical(x)) attr(x, "fields") else structure(unclass(x), text = NULL, question = NULL)
}

`$.sepset_answer` <- function(x, name) as.list(x)[[name]]

`[[.sepset_verdict` <- function(x, i, ...) {
  if (is.character(i)) as.list(x)[[i]] else as.logical(x)[[i]]
}

# ifelse() assigns into its test, which would otherwise go on printing as the answer.
`[<-.sepset_verdict` <- function(x, ..., value) `[<-`(as.logical(x), ..., value = value)

complete_fields <- function(x, pattern = "") grep(pattern, names(as.list(x)), value = TRUE)

as.logical.sepset_answer <- function(x, ...) {
  if (!is.logical(x)) fail("this answer is no yes or no; it has ", toString(names(x)))
  as.vector(unclass(x))
}

Ops.sepset_verdict <- function(e1, e2) {
  plain <- function(x) if (inherits(x, "sepset_verdict")) as.logical(x) else x
  operator <- get(get(".Generic"), baseenv())
  if (missing(e2)) operator(plain(e1)) else operator(plain(e1), plain(e2))
}

format.sepset_answer <- function(x, ...) sub("\n$", "", attr(x, "text"))

print.sepset_answer <- function(x, ...) {
  writeLines(format(x))
  invisible(x)
}

# One row of the figures, with nested ones as adjacency.precision, and sets of nodes in lists.
summary.sepset_answer <- function(object, ...) {
  flattened <- function(fields) {
    fields <- Filter(function(field) !is.data.frame(field), fields)
    do.call(c, Map(function(field, key) {
      if (is.list(field) && !is.null(names(field))) return(flattened(field))
      is_set <- key %in% c("given", "classes") || length(field) != 1 || is.list(field)
      list(if (is_set) list(field) else field)
    }, fields, names(fields)))
  }
  fields <- as.list(object)
  frame_of(flattened(fields[setdiff(names(fields), c("member", "levels", "violations"))]), 1L)
}

# data.frame() says `optional`, and there a yes or no is one column.
as.data.frame.sepset_answer <- function(x, ...) {
  if (is.logical(x) && isTRUE(list(...)$optional)) return(as.data.frame(as.logical(x), ...))
  fields <- as.list(x)
  key <- intersect(c("effects", "estimates", "tables", "tests", "characteristic"), names(fields))[1]
  if (!is.na(key)) {
    if (!is.data.frame(fields[[key]])) return(data.frame())
    return(Reduce(spread_records, c("ratio", "bootstrap"), fields[[key]]))
  }
  if ("sets" %in% names(fields)) frame_of(list(set = as.list(fields$sets))) else summary(x)
}

# Replaces a column of records, if there is one, by a column for each of their keys.
spread_records <- function(rows, column, prefix = paste0(column, "_")) {
  records <- rows[[column]]
  rows[[column]] <- NULL
  for (key in unique(unlist(lapply(records, names)))) {
    values <- lapply(records, `[[`, key)
    if (key != "given") values <- unlist(replace(values, lengths(values) == 0, NA))
    rows[[paste0(prefix, key)]] <- values
  }
  rows
}
