# Usage: Rscript bnlearn.R METHOD TABLE
# Prints the seconds of reading and of learning, the nodes, and one arc a line, parted by tabs.
suppressMessages(library(bnlearn))
arguments <- commandArgs(trailingOnly = TRUE)
now <- function() as.numeric(Sys.time())

start <- now()
table <- read.csv(arguments[2], colClasses = "factor", na.strings = "", check.names = FALSE)
read <- now()
varying <- table[, sapply(table, nlevels) > 1] # bnlearn refuses constant columns
network <- suppressWarnings(switch(arguments[1],
  "pc.stable" = pc.stable(varying, test = "mi", alpha = 0.05),
  "tabu-bic" = tabu(varying, score = "bic"),
  "tabu-bde" = tabu(varying, score = "bde")
))
learned <- now()

writeLines(paste(read - start, learned - read, sep = "\t"))
writeLines(paste(names(table), collapse = "\t"))
writeLines(paste(arcs(network)[, "from"], arcs(network)[, "to"], sep = "\t"))
