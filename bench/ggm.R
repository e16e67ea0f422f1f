# Usage: Rscript ggm.R G.csv H.csv, two adjacency matrices in ggm's coding.
# Prints the verdict of MarkEqMag and its processor seconds, or "stopped" after 20 of them.
suppressMessages(library(ggm))
graphs <- lapply(commandArgs(trailingOnly = TRUE), function(path) {
  matrix <- as.matrix(read.csv(path))
  rownames(matrix) <- colnames(matrix)
  matrix
})
limited <- function() {
  setTimeLimit(cpu = 20)
  on.exit(setTimeLimit())
  MarkEqMag(graphs[[1]], graphs[[2]])
}
stopped <- function(error) {
  if (!grepl("time limit", conditionMessage(error))) stop(error)
  "stopped"
}
times <- system.time(verdict <- tryCatch(limited(), error = stopped), gcFirst = FALSE)
cat(verdict, times[["user.self"]] + times[["sys.self"]], "\n")
