mixed <- as_graph("A -> B -> C; B <-> D; E -- A; F")

test_that("a graph has its parts and relatives", {
  expect_identical(nodes(mixed), LETTERS[1:6])
  expect_identical(as_graph(edges(mixed), nodes = "F"), mixed)
  none <- character()
  expect_identical(edges(as_graph(none)), data.frame(from = none, type = none, to = none))
  expect_identical(
    lapply(list(parents, children, spouses, adjacents, descendants), do.call, list(mixed, "B")),
    list("A", "C", "D", c("A", "C", "D"), "C")
  )
  expect_identical(c(neighbours(mixed, "A"), ancestors(mixed, "C")), c("E", "A", "B"))
  expect_identical(as.data.frame(as_graph("A -> B [beta=2]; B -> C"))$beta, c(2, NA))
  expect_output(print(summary(mixed)), "nodes: 6\nedges: 4")
})

test_that("edits give new graphs", {
  expect_true(with_edges(without_edges(truth, "C -> D"), "D -> C") == "A -> C; B -> C; D -> C")
  expect_true(without_nodes(with_nodes(truth, "E"), c("A", "B")) == "C -> D; E")
  expect_true(subgraph(truth, c("A", "C")) != truth)
  expect_identical(kind(with_kind(truth, "mag")), "mag")
  expect_identical(flagged(with_flag(truth, "latent", "C"), "latent"), "C")
  expect_error(with_edges(truth, "A -> B; Z"), "only edges", class = "sepset_error")
})

test_that("a yes or no is a logical with its reasons", {
  yes <- separated(truth, "A", "B")
  no <- separated(truth, "A", "B", given = "D")
  expect_identical(c(as.logical(yes), as.logical(no)), c(TRUE, FALSE))
  expect_identical(list(if (no) 1 else 2, !no, yes && no, yes & no), list(2, TRUE, FALSE, FALSE))
  expect_identical(no$path$to, c("C", "B"))
  expect_identical(no[["given"]], "D")
  expect_null(no$p)
  expect_identical(ifelse(no, "yes", "no"), "no")
  expect_identical(data.frame(y = "B", apart = no), data.frame(y = "B", apart = FALSE))
  expect_output(print(no), "^no: A and B")
  expect_identical(as.data.frame(no)$given, list("D"))
  each <- vapply(c("B", "D"), separated, NA, graph = truth, x = "A")
  expect_identical(each, c(B = TRUE, D = FALSE))
  expect_error(as.logical(compare(truth, truth)), "no yes or no", class = "sepset_error")
})

test_that("questions have their known answers", {
  expect_identical(separator(truth, "A", "D")$given, "C")
  expect_identical(independences(truth)$given, list(character(), "C", "C"))
  expect_identical(nrow(independences("A -> B")), 0L)
  expect_identical(nrow(independences(truth, all = TRUE, limit = 2)), 2L)
  expect_true(essential("A -> B -> C") == "pdag { A -- B -- C }")
  expect_length(unique(members("A -> B -> C")), count_members("A -> B -> C"))
  complete <- data.frame(t(utils::combn(20, 2)))
  count <- count_members(stats::setNames(complete, c("from", "to")))
  expect_identical(attr(count, "digits"), "2432902008176640000")
  expect_setequal(unlist(equivalent("A -> B -> C", "A -> B <- C")$witness[1:2]), c("A", "C"))
  expect_true(as.logical(implies("A -> B; C", "A -> B -> C")))
  expect_identical(edges(project("A <- U -> B", "admg", hide = "U"))$type, "<->")
  expect_identical(heads("A -> B")$tail, list(character(), "A"))
  expect_identical(sets("A -> B"), list("A", "B", c("A", "B")))
  expect_false(as.logical(check("A -> B -> C -> A")))
  expect_identical(summary(compare(truth, "A -> C; B -> C; D"))$adjacency.recall, 2 / 3)
})

test_that("tests and fits agree with R's", {
  model <- stats::lm(C ~ A + B, numbers)
  estimates <- as.data.frame(fit(numbers, truth))
  expect_equal(estimates$estimate[1:2], unname(stats::coef(model)[-1]))
  z <- atanh(cor(numbers$A, numbers$B)) * sqrt(2000 - 3)
  expect_equal(test(numbers, "A", "B", test = "fisher-z")$p, 2 * stats::pnorm(-abs(z)))
  expect_true(as.logical(test_graph(numbers, truth)))
  expect_lt(as.data.frame(test_graph(numbers, "A -> C -> B; C -> D"))$p[1], 1e-6)
})

test_that("more graphs than are kept still answer", {
  graphs <- lapply(1:300, function(i) as_graph(paste0("A -> N", i)))
  expect_identical(vapply(graphs, children, "", "A"), paste0("N", 1:300))
})

test_that("set.seed decides what is drawn", {
  draw <- function(seed) {
    set.seed(seed)
    list(
      random_graph("dag", 8, 2), simulate(truth, 5), simulate("A -> B", rows = 5),
      members("A -> B -> C", sample = 20)
    )
  }
  expect_identical(draw(1), draw(1))
  expect_false(any(mapply(identical, draw(1), draw(2))))
})
