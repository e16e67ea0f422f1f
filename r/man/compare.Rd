\name{compare}
\alias{compare}
\alias{aid}
\title{Score a learned graph}
\description{
Compares a learned graph with the true one. The truth is first reduced to its essential graph, so that a perfect learner scores perfectly. \code{aid} gives one adjustment identification distance between two DAGs or CPDAGs as they are written: the number of effects on which \code{learned} gives wrong advice.
}
\usage{
compare(truth, learned, graph_class = NULL, ..., output = NULL,
        layout_from = NULL)
aid(truth, learned, kind, ...)
}
\arguments{
\item{truth, learned}{graphs, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{graph_class}{the class within which the truth is reduced.}
\item{\dots}{\code{raw = TRUE} takes both graphs as they are written, and \code{shared = TRUE} scores only the nodes that both have. \code{\link{list_options}} has all options.}
\item{kind}{the set that is advised: \code{"parent"}, \code{"ancestor"} or \code{"optimal"}.}
\item{output}{a file for a picture of the differences.}
\item{layout_from}{a graph whose picture says where each node goes.}
}
\value{
An \link[=answers]{answer} with \code{shd}, and the precision and recall of \code{adjacency}, \code{triplex} and \code{arrowhead}. For DAGs and CPDAGs it has the distances as \code{aid}. The function \code{aid} gives a number.
}
\examples{
truth <- as_graph("A -> C; B -> C; C -> D")
score <- compare(truth, learn(simulate(truth, 1000, seed = 1), "dag"))
score
score$adjacency$f1
aid(truth, "dag { A -> C -> B; C -> D }", "parent")
}
