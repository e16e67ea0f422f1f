# Usage: Rscript ggm.R G.csv H.csv, two adjacency matrices in ggm's coding.
# Prints the verdict of MarkEqMag and its seconds.
suppressMessages(library(ggm))
graphs <- lapply(commandArgs(trailingOnly = TRUE), function(path) {
  matrix <- as.matrix(read.csv(path))
  rownames(matrix) <- colnames(matrix)
  matrix
})
seconds <- system.time(verdict <- MarkEqMag(graphs[[1]], graphs[[2]]))[["elapsed"]]
cat(verdict, seconds, "\n")
