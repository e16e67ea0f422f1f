compare <- sepset::compare

truth <- as_graph("A -> C; B -> C; C -> D")
numbers <- simulate(truth, 2000, seed = 1)
words <- simulate(truth, 2000, seed = 1, levels = 3)

# scripts/test names the checkout, which has the manual and the other front ends.
in_checkout <- function(path) {
  skip_if(Sys.getenv("SEPSET_CHECKOUT") == "", "SEPSET_CHECKOUT is not set")
  file.path(Sys.getenv("SEPSET_CHECKOUT"), path)
}

command <- function(...) {
  lines <- system2(in_checkout("build/sepset"), shQuote(c(...)), stdout = TRUE, stderr = FALSE)
  paste(lines, collapse = "\n")
}

as_csv <- function(table) {
  file <- tempfile(fileext = ".csv")
  utils::write.csv(table, file, row.names = FALSE)
  file
}

# The lines that code prints in a new session.
in_new_session <- function(code, env = character()) {
  file <- tempfile(fileext = ".R")
  writeLines(c("library(sepset, warn.conflicts = FALSE)", deparse(code)), file)
  system2(file.path(R.home("bin"), "Rscript"), file, stdout = TRUE, stderr = TRUE, env = env)
}

columns_read <- function(data, ...) suppressWarnings(learn(data, ...))$run$data$columns

skip_without_graphviz <- function() skip_if(Sys.which("dot") == "", "Graphviz is not installed")
