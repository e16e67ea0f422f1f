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
  expect_warning(adjust(truth, "C", "D", layout_from = truth), "output=", class = "sepset_warning")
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
