by_truth <- function(x, y, given) as.double(as.logical(separated(truth, x, y, given)))

test_that("a result has its evidence", {
  result <- learn(numbers, evidence = TRUE, bootstrap = 5)
  rows <- evidence(result)
  expect_identical(rows$support[1:3], c(1, 1, 1))
  expect_identical(rows$given[rows$from == "A" & rows$to == "D"], list("C"))
  expect_identical(is.na(rows$type), rep(c(FALSE, TRUE), each = 3))
  expect_match(explain(result, "C", "A"), "A -> C")
  expect_output(print(summary(result)), "score_loss")
  plain <- learn(numbers)
  expect_warning(evidence(plain), "evidence=TRUE", class = "sepset_warning")
  expect_error(explain(plain, "A", "B"), "not weighed", class = "sepset_error")
  expect_identical(nrow(as.data.frame(learn(numbers[1:2]))), 0L)
  expect_identical(evidence(learn(numbers[1:2], evidence = TRUE))$to, "B")
})

test_that("edges have their sizes, also in an undirected network and in a file", {
  file <- tempfile(fileext = ".csv")
  rows <- as.data.frame(learn(numbers, "ug", edge_table = file))
  expect_identical(unique(rows$type), "--")
  partial <- -stats::cov2cor(solve(cov(numbers)))
  expect_equal(rows$correlation, partial[cbind(rows$from, rows$to)], tolerance = 1e-3)
  expect_equal(utils::read.csv(file)$correlation, rows$correlation)
  expect_identical(edges(learn(numbers[3:4], "dag", no_causes = "D"))$from, "D")
})

test_that("knowledge is stated in R or in a file", {
  direction <- function(known) edges(learn(numbers[3:4], "dag", knowledge = known))$from
  expect_identical(direction(knowledge(list("D", tier("C")))), "D")
  expect_identical(direction(knowledge(required = c("D", "C"))), "D")
  expect_identical(direction(knowledge(forbidden = cbind(to = "D", from = "C"))), "D")
  expect_identical(direction(knowledge(apart = list(c("C", "D")))), character())
  expect_identical(direction(as_csv(data.frame(from = "D", to = "C", type = "required"))), "D")
  expect_error(knowledge(required = "A"), "required=", class = "sepset_error")
  expect_output(print(knowledge(list(tier(c("A", "B"), TRUE)))), "A, B \\[no_edges_within\\]")
})

test_that("an oracle, a test and a score find the truth", {
  by_bic <- function(child, parents) {
    -stats::BIC(stats::lm(stats::reformulate(c("1", parents), child), numbers)) / 2
  }
  expected <- essential(truth)
  expect_true(learn_from_oracle(truth, "dag")$graph == expected)
  expect_true(learn_from_test(nodes(truth), by_truth, "dag")$graph == expected)
  expect_true(learn_from_score(nodes(truth), by_bic, "dag")$graph == expected)
  expect_error(learn_from_test(c("A", "B"), function(...) 2), "gave 2", class = "sepset_error")
  expect_error(learn_from_score(c("A", "B"), function(...) NA), "gave NA", class = "sepset_error")
})

test_that("conditions name R's arguments and the user's call", {
  error <- expect_error(learn(numbers, max_depth = -1), "^max_depth= takes", class = "sepset_error")
  expect_identical(conditionCall(error), quote(learn(numbers, max_depth = -1)))
  expect_error(learn(numbers, bootstraps = 1), "no argument bootstraps=", class = "sepset_error")
  expect_error(learn(numbers, "dag", 3), "no name", class = "sepset_error")
  expect_error(learn(numbers, evidence = "yes"), "TRUE or FALSE", class = "sepset_error")
  expect_error(separated(truth, "A", NA), "y= cannot be NA", class = "sepset_error")
  expect_error(separated(1, "A", "B"), "class numeric", class = "sepset_error")
  expect_warning(
    learn(numbers, search = "stable", penalty = 1), 'penalty= has no effect with search="stable"',
    class = "sepset_warning"
  )
})

test_that("R may jump out of a call, also out of one within another", {
  caught <- tryCatch(learn(numbers, search = "stable", penalty = 1), warning = function(w) 1)
  expect_identical(caught, 1)
  failing <- function(x, y, given) stop(errorCondition("own", class = "own"))
  expect_error(learn_from_test(nodes(truth), failing), class = "own")
  nested <- function(x, y, given) {
    tryCatch(learn_from_test(c("A", "B"), failing), own = function(e) by_truth(x, y, given))
  }
  expect_true(learn_from_test(nodes(truth), nested, "dag")$graph == essential(truth))
})

test_that("an interrupt gives the best graph, or ends the call", {
  skip_on_os("windows")
  interrupting <- function(x, y, given) {
    tools::pskill(Sys.getpid(), tools::SIGINT)
    Sys.sleep(60)
  }
  expect_warning(result <- learn_from_test(nodes(truth), interrupting), class = "sepset_warning")
  expect_false(result$finished)
  # This comparison would take minutes.
  wide <- random_graph("mamp", 40000, 2, seed = 1)
  system(sprintf("(sleep 1; kill -INT %d)", Sys.getpid()), wait = FALSE)
  ended <- tryCatch(equivalent(wide, wide, method = "pairwise"), interrupt = \(x) "interrupted")
  expect_identical(ended, "interrupted")
})

test_that("a long call shows its progress, and wipes it", {
  before <- options(sepset.progress = TRUE)
  on.exit(options(before))
  start <- Sys.time()
  slow <- function(x, y, given) {
    if (difftime(Sys.time(), start, units = "secs") < 1.3) Sys.sleep(0.1)
    0
  }
  file <- tempfile()
  utils::capture.output(x <- learn_from_test(LETTERS[1:6], slow), file = file, type = "message")
  expect_match(readChar(file, 1e4), "[0-9]+ of [0-9]+ *\r +\r$")
})

test_that("results survive saveRDS, workers and forks", {
  result <- learn(numbers, bootstrap = 9)
  file <- tempfile(fileext = ".rds")
  saveRDS(list(result, separated(result, "A", "D")), file)
  code <- bquote({
    saved <- readRDS(.(file))
    cat(parents(saved[[1]]$graph, "C"), !saved[[2]], saved[[2]]$path$to)
  })
  expect_identical(in_new_session(code), "A B TRUE C D")

  cluster <- parallel::makeCluster(2)
  on.exit(parallel::stopCluster(cluster))
  expect_identical(learn(numbers, bootstrap = 9, cluster = cluster)$edges, result$edges)
  expect_identical(parallel::parLapply(cluster, list(truth), essential), list(essential(truth)))
  skip_on_os("windows")
  forked <- parallel::mclapply(1:2, function(i) learn(numbers, bootstrap = 9)$graph, mc.cores = 2)
  expect_identical(forked, list(result$graph, result$graph))
})

test_that("what a release saved still opens", {
  saved <- dget("saved-values.txt")
  expect_identical(parents(saved$result$graph, "C"), c("A", "B"))
  expect_identical(evidence(saved$result)$support[1], 1)
  expect_identical(edges(save_graph(saved$result, tempfile(fileext = ".json"))), edges(truth))
  expect_output(print(saved$answer), "^no: ")
  expect_identical(edges(learn(numbers[3:4], "dag", knowledge = saved$knowledge))$from, "D")
})
