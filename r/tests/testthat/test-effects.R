confounded <- as_graph("dag { age -> sport -> health; age -> diet -> health }")

test_that("sets to adjust for are found and checked", {
  found <- adjust(confounded, "sport", "health")
  expect_identical(found$sets, list("age", "diet"))
  expect_identical(as.data.frame(found)$set, found$sets)
  expect_length(adjustment_sets(confounded, "sport", "health", kind = "all"), 3)
  expect_true(as.logical(adjust(confounded, "sport", "health", "age")))
  expect_false(adjust(confounded, "sport", "health", given = character())$valid)
  expect_identical(adjust("X [exposure]; Y [outcome]; X -> Y")$sets, list(character()))
  expect_identical(adjustment_sets("X -> Y; X <-> Y", "X", "Y"), list())
  expect_identical(nrow(as.data.frame(adjust("X -> Y; X <-> Y", "X", "Y"))), 0L)
  expect_warning(adjust(truth, "C", "D", layout_from = truth), "^layout_from= has no effect")
  skip_without_graphviz()
  picture <- tempfile(fileext = ".svg")
  adjust(confounded, "sport", "health", output = picture)
  expect_true(any(grepl("diet", readLines(picture))))
})

test_that("identify is a method for graphs, and leaves R's own alone", {
  expect_identical(identify("X -> M -> Y; X <-> Y", "X", "Y")$mediators, "M")
  none <- identify(as_graph("Z -> X -> Y; X <-> Y"), outcome = "Y", exposure = "X")
  expect_identical(list(!none, none$instruments$instrument), list(TRUE, "Z"))
  expect_error(identify(truth, x = "A", y = "D"), "exposure=", class = "sepset_error")
  expect_identical(sepset::identify, graphics::identify)
})

test_that("a distance alone is that of a comparison", {
  reversed <- "dag { A -> B; B -> C }"
  expect_identical(aid("dag { A <- B; B <- C }", reversed, "parent"), 6L)
  expect_identical(summary(compare("dag { A <- B; B <- C }", reversed, raw = TRUE))$aid.parent, 6L)
})

test_that("an effect is that of R's regression on the same set", {
  rows <- simulate(confounded, 1000, seed = 1)
  slope <- function(...) stats::coef(stats::lm(health ~ ., rows[c("health", ...)]))[["sport"]]
  found <- as.data.frame(effect(rows, confounded, "sport", "health"))
  expect_identical(found$set, list("diet"))
  expect_equal(found$estimate, slope("sport", "diet"))
  alone <- effect(rows, "sport -> health <- diet", "sport", "health", given = character())
  expect_equal(alone$effects$estimate, slope("sport"))
  none <- effect(rows, "sport -> health; sport <-> health", "sport", "health")
  expect_identical(list(!none, nrow(as.data.frame(none))), list(TRUE, 0L))
})

test_that("a risk ratio has its own columns", {
  graph <- "Gender -> Admit"
  found <- effect(UCBAdmissions, graph, "Gender", "Admit", reference = "Male", event = "Admitted")
  risks <- proportions(marginSums(UCBAdmissions, 1:2), 2)["Admitted", ]
  expect_equal(as.data.frame(found)$ratio_estimate, risks[["Female"]] / risks[["Male"]])
})

test_that("the bootstrap of an effect takes knowledge as learn does", {
  rows <- simulate(as_graph("x -> y [beta=1]"), 200, seed = 1)
  found <- function(...) effect(rows, "x -> y", "x", "y", bootstrap = 20, seed = 1, ...)$effects
  forward <- found(knowledge = knowledge(tiers = list("x", "y")))
  expect_identical(forward, found(no_causes = "x"))
  expect_false(identical(forward, found(knowledge = knowledge(tiers = list("y", "x")))))
  expect_error(found(knowledge = 1), "takes what knowledge")
})
