test_that("each function is in an example, and the examples run", {
  pages <- tools::Rd_db("sepset")
  files <- vapply(names(pages), function(name) tempfile(), "")
  Map(tools::Rd2ex, pages, files)
  examples <- paste(unlist(lapply(files, readLines)), collapse = "\n")
  for (name in getNamespaceExports("sepset")) {
    expect_match(examples, paste0("\\b", name, "\\("), info = name)
  }
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  session <- list2env(list(compare = compare), parent = globalenv())
  for (file in files) {
    expect_no_error(suppressWarnings(capture_output(source(file, session, print.eval = TRUE))))
  }
})

test_that("the manual's R blocks print what its text blocks show", {
  lines <- readLines(in_checkout("docs/r.md"), encoding = "UTF-8")
  is_fence <- startsWith(lines, "```")
  opened_by <- c("", lines[is_fence])[cumsum(is_fence) + 1]
  blocks <- function(kind) lines[opened_by == paste0("```", kind) & !is_fence]
  code <- parse(text = blocks("r"))
  printed <- capture_output_lines(source(exprs = code, local = TRUE, print.eval = TRUE))
  expect_identical(trimws(printed, "right"), blocks("text"))
})

test_that("the vignette's study finds the truth", {
  skip_if_not_installed("knitr")
  text <- readLines(in_checkout("r/vignettes/study.Rmd"), encoding = "UTF-8")
  before <- setwd(tempdir())
  on.exit(setwd(before))
  expect_match(knitr::knit(text = text, quiet = TRUE, envir = environment()), "shd: 0")
})
