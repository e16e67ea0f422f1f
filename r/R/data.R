# Data in the form that src/glue/data.cpp takes. The library types the columns.

load_data <- function(data, ...) {
  structure(with_data("load_data", data, list(), list(...)), class = "sepset_data")
}

print.sepset_data <- function(x, ...) {
  cat(x$summary)
  invisible(x)
}

covariance <- function(matrix, rows) {
  if (!is.numeric(rows) || length(rows) != 1 || !isTRUE(rows >= 0 && rows %% 1 == 0)) {
    fail("rows= takes the number of rows from which the matrix was computed")
  }
  structure(c(square_matrix(matrix), rows = rows), class = "sepset_covariance")
}

# Calls an operation whose first input is data.
with_data <- function(name, data, inputs, options) {
  is_many <- is.list(data) && !is.object(data) && !any(vapply(data, is_column, NA))
  parts <- if (is_many) data else list(data)
  if (length(parts) > 0 && all(vapply(parts, inherits, NA, c("table", "ftable")))) {
    parts <- lapply(parts, as.table)
    variables <- names(dimnames(parts[[1]]))
    count <- utils::tail(make.unique(c(variables, "Freq")), 1)
    parts <- lapply(parts, as.data.frame, responseName = count, stringsAsFactors = TRUE)
    if (length(variables) > 0 && all(variables != "")) {
      parts <- lapply(parts, stats::setNames, c(variables, count))
    }
    options <- c(options, frequency = count)
  }
  source <- if (inherits(data, c("sepset_data", "sepset_covariance"))) {
    data
  } else if (is.character(data) && is.null(dim(data))) {
    list(paths = path.expand(data))
  } else {
    list(frames = lapply(parts, frame_source))
  }
  core(name, c(list(source), inputs), options)
}

is_column <- function(x) (is.atomic(x) && length(dim(x)) < 2) || inherits(x, "POSIXlt")

frame_source <- function(data) {
  if (is.matrix(data) && !inherits(data, "table")) {
    columns <- lapply(seq_len(ncol(data)), function(j) unname(data[, j]))
    names(columns) <- column_names(data)
  } else if (is.data.frame(data) || (is.list(data) && !is.object(data) && !is.null(names(data)))) {
    columns <- as.list(data)
  } else {
    fail(
      "data= takes a data frame, a matrix, a contingency table, a list of one of these kinds, ",
      "a named list of columns or a path, not an object of class ", class(data)[1]
    )
  }
  # The rows of a square table have their names, since it may be a correlation matrix.
  is_square <- identical(nrow(data), length(columns))
  list(columns = Map(cells_of, columns, names(columns)), row_names = if (is_square) rownames(data))
}

column_names <- function(matrix) {
  if (is.null(colnames(matrix))) core("numbered_names", list(ncol(matrix))) else colnames(matrix)
}

# Plain vectors and factors stay as they are. Times become dates, and durations seconds.
cells_of <- function(column, name) {
  if (inherits(column, "POSIXt")) return(.Date(as.double(as.POSIXct(column)) / 86400))
  if (inherits(column, "Date")) return(.Date(as.double(column)))
  if (inherits(column, "difftime")) return(as.double(column, units = "secs"))
  require_cells(column, name)
  if (!is.object(column) || is.factor(column)) return(column)
  if (inherits(column, "integer64")) {
    need_package("bit64")
    return(as.character(column))
  }
  replace(as.vector(unclass(column)), is.na(column), NA)
}

require_cells <- function(column, name) {
  is_plain <- typeof(column) %in% c("logical", "integer", "double", "character")
  if (!is_plain || length(column) != NROW(column)) {
    fail("column '", name, "' holds neither numbers nor categories, one to a row; drop it")
  }
}

# The names, and the entries row after row, with the rows in the order of the columns.
square_matrix <- function(matrix) {
  matrix <- unclass(as.matrix(matrix))
  if (!(is.numeric(matrix) || is.logical(matrix)) || nrow(matrix) != ncol(matrix)) {
    fail("the matrix must be square, and hold only numbers")
  }
  rows <- rownames(matrix)
  if (is.null(colnames(matrix))) colnames(matrix) <- rows
  if (setequal(rows, colnames(matrix))) {
    if (!is.null(rows)) matrix <- matrix[match(colnames(matrix), rows), , drop = FALSE]
  } else if (!is.null(rows) && !identical(rows, as.character(seq_along(rows)))) {
    fail(
      "the rows and the columns of the matrix have different names, such as '",
      c(setdiff(rows, colnames(matrix)), setdiff(colnames(matrix), rows))[1], "'"
    )
  }
  list(names = column_names(matrix), entries = as.double(t(matrix)))
}
