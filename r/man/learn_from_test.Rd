\name{learn_from_test}
\alias{learn_from_test}
\alias{learn_from_score}
\alias{learn_from_oracle}
\title{Learn from an oracle, or with a test or score of your own}
\description{
These search as \code{\link{learn}} does, but ask a graph's separations or a function in place of data.
}
\usage{
learn_from_oracle(graph, graph_class = NULL, ..., knowledge = NULL)
learn_from_test(names, test, graph_class = NULL, ..., knowledge = NULL)
learn_from_score(names, score, graph_class = NULL, ..., knowledge = NULL)
}
\arguments{
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{names}{the names of the variables.}
\item{test}{a \code{function(x, y, given)} of names that returns a p-value, or \code{NA} if it cannot test.}
\item{score}{a \code{function(child, parents)} of names that returns a finite number. Higher is better, and the penalty is the function's own.}
\item{graph_class, knowledge}{as for \code{\link{learn}}.}
\item{\dots}{the options of the search, as for \code{learn}. \code{hide} names nodes of an oracle that are not observed.}
}
\details{
Your function runs on R's thread alone, and its conditions pass through. For a test the default search is \code{"stable"}, because \code{"order"} takes every answer to be right.
}
\value{
A \link[=evidence]{result}.
}
\examples{
learn_from_oracle("A -> B <- U -> C <- D", "mag", hide = "U")$graph

table <- simulate("A -> C; B -> C", 500, seed = 1)
by_regression <- function(x, y, given) {
  coef(summary(lm(reformulate(c(y, given), x), table)))[y, 4]
}
learn_from_test(names(table), by_regression, "dag")$graph

by_bic <- function(child, parents) -BIC(lm(reformulate(c("1", parents), child), table)) / 2
learn_from_score(names(table), by_bic, "dag")$graph
}
