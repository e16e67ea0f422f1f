test_that("files and matrices go both ways", {
  file <- save_graph(truth, tempfile(fileext = ".graphml"))
  expect_identical(edges(read_graph(file)), edges(truth))
  expect_identical(graph_text("a -> b", "bnlearn-model"), "[a][b|a]\n")
  # pcalg has the edge a -> b in the row of b.
  expect_identical(as.matrix(truth, "pcalg-cpdag")["C", ], c(A = 1L, B = 1L, C = 0L, D = 0L))
  pag <- essential(truth, "mag")
  marks <- as.matrix(pag, "pcalg-pag")
  expect_true(as_graph(marks[4:1, ], "pcalg-pag") == pag)
  expect_true(as_graph(structure(marks, class = "amat", type = "pag")) == pag)
  expect_error(as_graph(marks), "convention=", class = "sepset_error")
  expect_error(as_graph(marks / 4, "pcalg-pag"), "whole numbers", class = "sepset_error")
})

test_that("igraph keeps types, flags and attributes", {
  skip_if_not_installed("igraph")
  graph <- as_graph("mamp { U [latent]; U -> A [beta=0.5]; A -- B; C <-> D; E }")
  made <- as_igraph(graph)
  expect_identical(igraph::as_ids(igraph::neighbors(made, "U")), "A")
  expect_equal(igraph::ecount(made), 5)
  expect_identical(as_graph(made), graph)
  expect_identical(as_graph(as_igraph(character())), as_graph(character()))
  expect_true(as_graph(igraph::make_graph(~ a - b)) == "a -- b")
  expect_identical(parents(igraph::make_graph(c(1, 2, 3, 2)), 2), c("1", "3"))
})

test_that("dagitty reads the same graph", {
  skip_if_not_installed("dagitty")
  graph <- as_graph('dag { U [latent]; "a b" [exposure]; "a b" <- U -> Y; Y -> Z }')
  made <- as_dagitty(graph)
  expect_identical(dagitty::parents(made, "Y"), "U")
  expect_true(as_graph(made) == graph)
})

test_that("bnlearn reads the same graph", {
  skip_if_not_installed("bnlearn")
  made <- as_bnlearn(truth)
  expect_identical(bnlearn::modelstring(made), "[A][B][C|A:B][D|C]")
  expect_identical(edges(made), edges(truth))
  expect_identical(edges(bnlearn::bn.fit(made, numbers)), edges(truth))
  chain <- "A -> B -> C"
  expect_true(as_graph(bnlearn::cpdag(as_bnlearn(chain))) == essential(chain))
})

test_that("a plot has the names, and leaves the device as it was", {
  skip_without_graphviz()
  file <- tempfile(fileext = ".pdf")
  grDevices::pdf(file, compress = FALSE, useKerning = FALSE)
  margins <- graphics::par("mar")
  pag <- essential(truth, "mag")
  for (graph in list("rain -> north -- east <-> west", "alone;", pag, character())) {
    expect_silent(plot(as_graph(graph)))
  }
  plot(learn(numbers, bootstrap = 3), layout_from = truth, main = "title")
  expect_silent(plot(learn(numbers), edge_labels = "size", layout = "across"))
  plot(learn(numbers), labels = c(A = "a=1"), node_groups = list(Causes = c("A", "B")))
  plot(compare(truth, "A -> C; B; D"))
  plot(adjust("X <- age -> Y; X -> Y", "X", "Y"))
  expect_error(plot(check(truth)), "adjust", class = "sepset_error")
  expect_identical(graphics::par("mar"), margins)
  grDevices::dev.off()
  drawn <- readLines(file, warn = FALSE)
  for (name in c("(north)", "(alone)", "(title)", "(a=1)", "Causes", "missing", "adjusted")) {
    expect_true(any(grepl(name, drawn, fixed = TRUE, useBytes = TRUE)), name)
  }
  report <- save_graph(learn(numbers), tempfile(fileext = ".html"))
  expect_true(any(grepl("<html", readLines(report, warn = FALSE), fixed = TRUE)))
  picture <- tempfile(fileext = ".svg")
  compare(truth, "A -> C; B; D", output = picture)
  expect_true(any(grepl("missing", readLines(picture))))
})

test_that("a learned graph keeps what its picture shows, also in a new session", {
  skip_without_graphviz()
  result <- learn(numbers, knowledge = knowledge(list(c("A", "B"), c("C", "D"))))
  saved <- save_graph(result, tempfile(fileext = ".json"))
  expected <- command("convert", saved, "--to", "svg", "--edge-labels", "size")
  expect_match(expected, "Tier 2")
  expect_identical(graph_text(result$graph, "svg", edge_labels = "size"), paste0(expected, "\n"))
  file <- tempfile()
  saveRDS(result$graph, file)
  code <- bquote(cat(graph_text(readRDS(.(file)), "svg", edge_labels = "size")))
  expect_identical(paste(in_new_session(code), collapse = "\n"), expected)
})

test_that("a graph draws itself in knitr, or prints where it cannot", {
  skip_if_not_installed("knitr")
  skip_without_graphviz()
  chunk <- c(sprintf("```{r, fig.path='%s/', dev='pdf'}", tempdir()), "truth", "```")
  expect_match(knitr::knit(text = chunk, quiet = TRUE, envir = environment()), "![", fixed = TRUE)
  path <- Sys.getenv("PATH")
  on.exit(Sys.setenv(PATH = path))
  Sys.setenv(PATH = tempdir())
  expect_match(knitr::knit(text = chunk, quiet = TRUE, envir = environment()), "A -> C.*Graphviz")
})
