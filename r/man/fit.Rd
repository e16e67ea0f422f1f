\name{fit}
\alias{fit}
\title{Fit a graph}
\description{
Fits a graph to numbers, categories or both by maximum likelihood.
}
\usage{
fit(data, graph, ...)
}
\arguments{
\item{data}{a data frame or other \link[=load_data]{data}.}
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{\dots}{how to \link[=load_data]{read the data}, and the further options that \code{\link{list_options}} has.}
}
\value{
An \link[=answers]{answer} with \code{deviance}, \code{df}, \code{p} and \code{bic}. It has \code{estimates}, or if all nodes are categories, \code{tables} of probabilities.
}
\examples{
table <- simulate("A -> B [beta=0.5]; B -> C [beta=-1]", 500, seed = 1)
fitted <- fit(table, "A -> B -> C")
fitted$p
as.data.frame(fitted)
}
