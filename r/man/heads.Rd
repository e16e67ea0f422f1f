\name{heads}
\alias{heads}
\alias{sets}
\alias{imset}
\title{Heads, parametrizing sets and imsets}
\description{
The heads of a graph with their tails, its parametrizing sets, and the imsets that are built from them.
}
\usage{
heads(graph, max_size = NULL, limit = NULL, ...)
sets(graph, max_size = NULL, limit = NULL, ...)
imset(graph, ...)
}
\arguments{
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{max_size}{the most nodes in a head or set.}
\item{limit}{the most to list. Without it, more than 200,000 are an error.}
\item{\dots}{\code{reduced = TRUE} gives only the reduced sets. \code{\link{list_options}} has all options.}
}
\value{
A data frame with the list columns \code{head} and \code{tail}; a list of sets; or an \link[=answers]{answer} with \code{standard}, \code{characteristic} and \code{defines_model}.
}
\examples{
graph <- as_graph("A -> B <-> C")
heads(graph)
sets(graph)
# This needs a build with the solver Cbc.
try(imset(graph))
}
