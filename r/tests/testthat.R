library(testthat)
library(sepset)

test_check("sepset")
