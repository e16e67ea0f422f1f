# Usage: Rscript bnlearn.R, with one request a line on standard input: METHOD, a tab, and TABLE.
# Each answer has four lines of cells parted by tabs: the processor seconds of reading, of learning
# and of the process so far; the nodes; the tails of the arcs; and their heads.
suppressMessages(library(bnlearn))
now <- function() sum(proc.time()[c("user.self", "sys.self")])
say <- function(cells) writeLines(paste(cells, collapse = "\t"))

answer <- function(method, path) {
  start <- now()
  type <- switch(method, "tabu-bic-g" = "numeric", "tabu-complete-rows" = "numeric",
                 "tabu-as-read" = NA, "factor")
  table <- read.csv(path, colClasses = type, na.strings = "", check.names = FALSE)
  if (method == "tabu-complete-rows") { # columns of codes become factors; bnlearn picks the BIC
    table <- na.omit(table)
    table[] <- lapply(table, function(column) if (all(column == round(column))) factor(column) else column)
  }
  if (method == "tabu-as-read") { # words become factors and holes stay; bnlearn picks the score
    table[] <- lapply(table, function(column) if (is.numeric(column)) as.double(column) else factor(column))
  }
  read <- now()
  varying <- table[, sapply(table, nlevels) != 1] # bnlearn refuses constant columns
  network <- suppressWarnings(switch(method,
    "pc.stable" = pc.stable(varying, test = "mi", alpha = 0.05),
    "tabu-bic" = tabu(varying, score = "bic"),
    "tabu-bde" = tabu(varying, score = "bde"),
    "tabu-bic-g" = tabu(varying, score = "bic-g"),
    "tabu-as-read" = ,
    "tabu-complete-rows" = tabu(varying)
  ))
  learned <- now()
  say(c(read - start, learned - read, learned))
  say(names(table))
  say(arcs(network)[, "from"])
  say(arcs(network)[, "to"])
  flush(stdout())
}

requests <- file("stdin", "r")
while (length(line <- readLines(requests, 1)) > 0) {
  request <- strsplit(line, "\t")[[1]]
  answer(request[1], request[2])
}
