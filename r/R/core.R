# The way into src/glue, and the functions that it calls back.

core <- function(name, inputs = list(), options = list()) {
  .Call(C_call_operation, name, inputs, options)
}

list_options <- function(name) {
  tables <- core("options")
  offered <- intersect(names(tables), c(getNamespaceExports("sepset"), "plot"))
  offered <- offered[lengths(tables[offered]) > 0]
  if (missing(name) || !is_text(name) || !name %in% offered) {
    fail("name= is the name of a function with options: ", toString(offered))
  }
  structure(tables[[name]], class = c("sepset_options", "data.frame"))
}

print.sepset_options <- function(x, ...) {
  writeLines(formatDL(x$option, x$help, indent = 22))
  invisible(x)
}

fail <- function(..., class = NULL) {
  stop(errorCondition(paste0(...), class = c(class, "sepset_error"), call = users_call()))
}

warn <- function(message) {
  warning(warningCondition(message, class = "sepset_warning", call = users_call()))
}

# The latest call of an exported function that came from outside the package.
users_call <- function() {
  package <- topenv()
  is_ours <- function(frame) frame > 0 && identical(environment(sys.function(frame)), package)
  parents <- sys.parents()
  for (frame in rev(seq_along(parents))) {
    if (!is_ours(frame) || is_ours(parents[frame])) next
    name <- sub("^sepset::", "", deparse(sys.call(frame)[[1]])[1])
    if (name %in% getNamespaceExports(package)) return(sys.call(frame))
  }
  NULL
}

# `failure` is the kind of error and its message. An interrupt goes on as R's own would have.
raise <- function(failure) {
  if (failure[1] == "interrupt") {
    signalCondition(structure(list(), class = c("interrupt", "condition")))
    invokeRestart("abort")
  }
  fail(failure[2], class = if (failure[1] == "resource") "sepset_resource_error")
}

# Each call from the glue first looks for an interrupt, so this one need do no more.
heed_interrupts <- function() NULL

show_progress <- function(line, last) {
  if (isTRUE(getOption("sepset.progress", interactive() || isatty(stderr())))) {
    cat("\r", formatC(line, width = -nchar(last)), if (line == "") "\r", sep = "", file = stderr())
  }
}

is_text <- function(x) is.character(x) && length(x) == 1 && !is.na(x)

one_text <- function(x, name = deparse(substitute(x))) {
  if (!is_text(x)) fail(name, "= takes one string")
  x
}

maybe_text <- function(x, name = deparse(substitute(x))) if (!is.null(x)) one_text(x, name)

maybe_path <- function(x, name = deparse(substitute(x))) {
  if (!is.null(x)) path.expand(one_text(x, name))
}

# The seed of a function that draws at random follows set.seed().
drawn_seed <- function(seed) if (is.null(seed)) sample.int(.Machine$integer.max, 1) else seed

# For these, a named value stands for NAME=VALUE. Others may have names by chance.
keyed_options <- c("missing", "where", "target", "ordinal", "labels", "node_groups")

# The value of an option as the words of the command line.
option_words <- function(name, value) {
  labels <- names(value)
  if (is.null(labels) || !name %in% keyed_options) return(as_words(name, value))
  words <- Map(function(label, own) {
    own <- as_words(name, own)
    if (label == "" || anyNA(own)) return(own)
    if (name == "ordinal") return(ordinal_word(label, own))
    if (length(own) == 0 && name != "target") fail(name, "= has no value for '", label, "'")
    paste0(label, "=", own)
  }, labels, value)
  as.character(unlist(words))
}

as_words <- function(name, value) {
  if (is.list(value) && !is.object(value)) {
    return(as.character(unlist(lapply(value, as_words, name = name))))
  }
  if (!is.null(value) && !is.atomic(value)) {
    fail(name, "= takes names, numbers or words, not an object of class ", class(value)[1])
  }
  words <- as.character(value)
  if (is.double(value) && !is.object(value)) {
    inexact <- which(as.double(words) != value)
    words[inexact] <- sprintf("%.17g", value[inexact])
    whole <- which(value == round(value) & abs(value) < 2^63)
    words[whole] <- sprintf("%.0f", value[whole])
  }
  words
}

ordinal_word <- function(column, levels) {
  if (length(levels) == 0) return(column)
  if (length(levels) > 1 && any(grepl(",", levels, fixed = TRUE))) {
    fail(
      "ordinal= cannot take the levels of '", column, "', as one has a comma; ",
      "make the column an ordered factor instead"
    )
  }
  paste0(column, "=", paste(levels, collapse = ","))
}

need_package <- function(name) {
  if (!requireNamespace(name, quietly = TRUE)) {
    fail("this needs the package ", name, "; install it", class = "sepset_resource_error")
  }
}

# A data frame of these columns, which may be lists.
frame_of <- function(columns, rows = length(columns[[1]])) {
  structure(columns, class = "data.frame", row.names = .set_row_names(rows))
}
