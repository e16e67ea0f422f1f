\name{separated}
\alias{separated}
\alias{separator}
\alias{independences}
\title{Separation}
\description{
\code{separated} says whether a set separates two nodes or sets. \code{separator} finds a minimal set that does. \code{independences} lists one separation for each pair that has any.
}
\usage{
separated(graph, x, y, given = NULL, ...)
separator(graph, x, y, include = NULL, exclude = NULL, ...)
independences(graph, all = FALSE, from_sets = FALSE, limit = NULL, ...)
}
\arguments{
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{x, y}{nodes; for \code{separated}, also sets of them.}
\item{given}{the nodes to condition on.}
\item{include, exclude}{nodes that must be in the set, and nodes that must not.}
\item{all}{whether to list every separation of two nodes.}
\item{from_sets}{whether to read them from the largest sets that are not parametrizing.}
\item{limit}{the most to list. Without it, more than 200,000 are an error.}
\item{\dots}{further options, by name; \code{\link{list_options}} has them.}
}
\value{
An \link[=answers]{answer} of yes or no. A no from \code{separated} has an open \code{path}, and a yes from \code{separator} has \code{given}. \code{independences} gives a data frame with \code{x}, \code{y} and the list column \code{given}.
}
\examples{
graph <- as_graph("A -> C <- B; C -> D")
separated(graph, "A", "B")
separated(graph, "A", "B", given = "D")
separator(graph, "A", "D")$given
independences(graph)
}
