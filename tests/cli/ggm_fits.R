# Writes ggm_fits.json: the answers of fitAncestralGraph in the R package ggm for random covariances.
# Usage: Rscript ggm_fits.R > ggm_fits.json
suppressMessages(library(ggm))
set.seed(1)
graphs <- c(
  "A -> B; A -> C; B -> D; C -> D",
  "A <-> B; B <-> C; C <-> D; A <-> D",
  "A -> B; B <-> C; D -> C",
  "A -- B; B -- C; C -- D; A -- D; C -> E; D -> F; E <-> F",
  "A -> B; B -> C; A <-> D; C <-> D; D <-> E; B <-> E"
)
rows <- 200
numbers <- function(x) paste0("[", paste(sprintf("%.12g", x), collapse = ", "), "]")
answer <- function(graph) {
  edges <- do.call(rbind, strsplit(strsplit(graph, "; ")[[1]], " "))
  nodes <- sort(unique(c(edges[, 1], edges[, 3])))
  n <- length(nodes)
  amat <- matrix(0, n, n, dimnames = list(nodes, nodes))
  amat[edges[, c(1, 3)]] <- c("->" = 1, "--" = 10, "<->" = 100)[edges[, 2]]
  amat <- amat + t(amat * (amat > 1))
  mixing <- (diag(n) + matrix(runif(n * n, -0.4, 0.4), n)) %*% diag(1:n)
  s <- signif(cov(matrix(rnorm(rows * n), rows) %*% mixing), 6)
  dimnames(s) <- dimnames(amat)
  fit <- fitAncestralGraph(amat, s * (rows - 1) / rows, rows, tol = 1e-12)
  errors <- fit$Bhat %*% fit$Shat %*% t(fit$Bhat)
  values <- apply(edges, 1, function(e) {
    switch(e[2], "->" = -fit$Bhat[e[3], e[1]], "<->" = errors[e[1], e[3]], solve(errors)[e[1], e[3]])
  })
  sprintf(
    '  {"graph": "%s", "rows": %d, "deviance": %.12g, "df": %d,\n   "covariance": %s,\n   "edges": %s,\n   "variances": %s}',
    graph, rows, fit$dev, fit$df, numbers(s[upper.tri(s, TRUE)]), numbers(values), numbers(diag(errors))
  )
}
cat(sprintf(
  '{"source": "fitAncestralGraph of ggm %s, run by ggm_fits.R", "fits": [\n%s\n]}\n',
  packageVersion("ggm"), paste(sapply(graphs, answer), collapse = ",\n")
))
