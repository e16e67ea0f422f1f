test_that("every operation and option of the Python package is here", {
  lines <- system2(
    in_checkout("build/venv/bin/python"), "python_names.py",
    stdout = TRUE, env = paste0("PYTHONPATH=", shQuote(in_checkout("build/python")))
  )
  lines <- strsplit(lines, " ")
  expect_gt(length(lines), 50)
  # R has these as classes, conditions and fields.
  not_functions <- c(
    "Answer", "Error", "ResourceError", "Result", "SepsetWarning", "Statement",
    "Result.finished", "Result.graph"
  )
  functions <- c(
    Covariance = "covariance", Data = "load_data", Graph = "as_graph", Knowledge = "knowledge",
    Tier = "tier", Graph.from_matrix = "as_graph.matrix", Graph.from_networkx = "as_graph.igraph",
    Graph.read = "read_graph", Graph.save = "save_graph", Graph.to_json = "graph_text",
    Graph.to_matrix = "as.matrix.sepset_graph", Graph.to_networkx = "as_igraph",
    Graph.to_text = "graph_text", Result.save = "save_graph", simulate = "simulate.sepset_graph",
    identify = "identify.sepset_graph"
  )
  # A matrix has its own names in R.
  arguments <- c(
    executor = "cluster", matrix = "x", graph = "x", model = "object", names = "", y = "outcome"
  )
  operations <- c(simulate.sepset_graph = "simulate")
  options <- core("options")
  for (line in lines) {
    if (line[1] %in% not_functions) next
    name <- if (line[1] %in% names(functions)) functions[[line[1]]] else sub(".*[.]", "", line[1])
    expect_true(name %in% getNamespaceExports("sepset") || grepl(".", name, fixed = TRUE), name)
    tables <- options[intersect(c(name, operations[name]), names(options))]
    offered <- c("", names(formals(name)), unlist(lapply(Filter(length, tables), `[[`, "option")))
    lacking <- setdiff(line[-1], c(offered, names(arguments)[arguments %in% offered]))
    expect_identical(lacking, character(), info = line[1])
  }
})

test_that("the versions agree", {
  expect_match(command("--version"), as.character(utils::packageVersion("sepset")), fixed = TRUE)
})

test_that("results are those of the command line", {
  holes <- numbers
  holes$A[seq(1, 2000, 17)] <- NA
  for (table in list(numbers, words, holes)) {
    printed <- command("learn", as_csv(table), "--class", "mag", "--bootstrap", 4)
    expect_identical(format(suppressWarnings(learn(table, "mag", bootstrap = 4))$graph), printed)
  }
  expect_identical(
    format(random_graph("mamp", 9, 2, seed = 5)),
    command("random", "--class", "mamp", "--nodes", 9, "--degree", 2, "--seed", 5)
  )
  drawn <- utils::read.csv(text = command("simulate", format(truth), "--rows", 2000))
  expect_equal(numbers, drawn, tolerance = 1e-4)
})
