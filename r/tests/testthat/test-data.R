test_that("every kind of table gives the same graph", {
  expect_identical(edges(learn(numbers)$graph), edges(truth))
  graph <- learn(numbers)$graph
  for (data in list(as.matrix(numbers), as.list(numbers), as_csv(numbers), load_data(numbers))) {
    expect_identical(learn(data)$graph, graph)
  }
  expect_identical(nodes(learn(unname(as.matrix(numbers)))), c("X0", "X1", "X2", "X3"))
  expect_identical(learn(covariance(cov(numbers)[4:1, ], 2000))$graph, graph)
  expect_identical(learn(cor(numbers), sample_size = 2000)$graph, graph)
  expect_identical(learn(list(numbers[1:1000, ], numbers[1001:2000, ]))$graph, graph)
  skip_if_not_installed("tibble")
  expect_identical(learn(tibble::as_tibble(numbers))$graph, graph)
})

test_that("a contingency table stands for its rows", {
  expected <- stats::loglin(UCBAdmissions, list(c(1, 3), c(2, 3)), print = FALSE)
  for (counts in list(UCBAdmissions, stats::ftable(UCBAdmissions))) {
    fitted <- fit(counts, "Admit <- Dept -> Gender")
    expect_equal(c(fitted$deviance, fitted$df, fitted$rows), c(expected$lrt, expected$df, 4526))
  }
  expect_identical(learn(table(words))$graph, learn(words)$graph)
  odd <- table(`a b` = words$A, Freq = words$C)
  expect_identical(nodes(learn(odd)), c("Freq", "a b"))
})

test_that("columns keep their meaning", {
  set.seed(1)
  pick <- function(values) sample(values, 300, replace = TRUE)
  table <- data.frame(
    factor = factor(pick(c(1:12, NA))),
    ordered = ordered(pick(c("low", "mid", "high")), c("low", "mid", "high")),
    logical = pick(c(TRUE, FALSE, NA)), integer = pick(c(-50:50, NA, NA, NA, NA, NA)),
    text = pick(c("x", "y", NA)), scaled = scale(stats::rnorm(300)),
    level = factor(pick(c("NA", "EU")))
  )
  read <- columns_read(table)
  read <- read[match(names(table), read$name), ]
  expect_identical(read$missing, unname(vapply(table, function(x) sum(is.na(x)), 0L)))
  expect_identical(read$kind, c("label", "ordered", "label", "number", "label", "number", "label"))
  expect_identical(read$levels[c(1, 7)], c(12L, 2L))
  levels <- fit(table[c("ordered", "logical")], "ordered; logical")$levels
  expect_identical(levels, list(logical = c("FALSE", "TRUE"), ordered = c("low", "mid", "high")))
})

test_that("dates and times order the rows", {
  set.seed(2)
  series <- data.frame(x = as.vector(stats::arima.sim(list(ar = 0.7), 400)), y = stats::rnorm(400))
  start <- as.POSIXct("2020-01-01", tz = "Asia/Tokyo")
  for (when in list(as.Date("2020-01-01") + 1:400, start + 3600 * (1:400))) {
    shuffled <- cbind(series, when)[sample(400), ]
    found <- edges(learn(shuffled, time = "when", lags = 1))
    expect_identical(found, data.frame(from = "x:1", type = "->", to = "x"))
  }
})

test_that("text in any encoding is one text", {
  name <- "gr\u00f6\u00dfe"
  latin <- iconv(name, "UTF-8", "latin1")
  table <- data.frame(rep(c(name, latin, "x"), 50), words$A[1:150])
  names(table) <- c(latin, "\u5e74\u9f62")
  expect_identical(columns_read(table)$levels[1], 2L)
  expect_identical(nodes(suppressWarnings(learn(table))), c(name, "\u5e74\u9f62"))
  code <- quote(cat(nchar(nodes(paste(rawToChar(as.raw(c(0xc3, 0xb6))), "-> b")))))
  skip_on_os("windows")
  expect_identical(in_new_session(code, "LC_ALL=C"), "1 1")
})

test_that("options take R's values", {
  table <- cbind(numbers, sex = c("f", "m"), dose = c("low", "mid", "mid", "high"))
  table$A[1:10] <- 1e5
  data <- suppressWarnings(load_data(table, where = list(sex = "f"), exclude = factor("dose")))
  expect_identical(list(data$rows, data$columns), list(1000L, c("A", "B", "C", "D", "sex")))
  expect_identical(columns_read(table, missing = c(A = 1e5))$missing[1:2], c(10L, 0L))
  read <- columns_read(table, ordinal = list(dose = c("low", "mid", "high")))
  expect_identical(read$kind[read$name == "dose"], "ordered")
  expect_identical(learn(numbers, alpha = 1 / 3, search = "stable")$run$alpha, 1 / 3)
  expect_error(learn(data, exclude = "A"), "give exclude= to load_data", class = "sepset_error")
  expect_error(learn(unserialize(serialize(data, NULL))), "load_data", class = "sepset_error")
})

test_that("what is no table is refused", {
  refused <- function(data, pattern) expect_error(learn(data), pattern, class = "sepset_error")
  refused(1:3, "class integer")
  refused(NULL, "class NULL")
  refused(data.frame(a = 1:2, b = I(list(1, 2))), "column 'b'")
  refused(data.frame(a = 1:2, b = I(diag(2))), "column 'b'")
  refused(list(a = stats::rnorm(30), b = stats::rnorm(20)), "'b'")
  refused(numbers[0, ], "rows")
  refused(data.frame(), "column|rows")
  refused(list(), "table|data")
  expect_error(learn(tempfile()), class = "sepset_resource_error")
})
