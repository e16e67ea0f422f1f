\name{as_graph}
\alias{as_graph}
\alias{as_graph.sepset_graph}
\alias{as_graph.matrix}
\alias{read_graph}
\alias{print.sepset_graph}
\alias{summary.sepset_graph}
\title{Make or read a graph}
\description{
A graph is a value that cannot be changed. Every function that takes a graph also takes what \code{as_graph} does; for many questions about one graph, convert it once.
}
\usage{
as_graph(x, ...)
\method{as_graph}{sepset_graph}(x, nodes = NULL, kind = NULL, ...)
\method{as_graph}{matrix}(x, convention, ...)
read_graph(path, format = NULL, encoding = NULL)
}
\arguments{
\item{x}{statements such as \code{"A -> B; B -- C"}, in dagitty's syntax; a path; a data frame with the columns \code{from}, \code{to} and optionally \code{type}; an adjacency matrix; the result of \code{\link{learn}}; or a graph of dagitty, bnlearn (\code{bn}, \code{bn.fit}), igraph or pcalg (\code{amat}).}
\item{\dots}{\code{nodes} and \code{kind}, for any \code{x}.}
\item{nodes}{nodes to add.}
\item{kind}{the header, which says how to read the edges, such as \code{"dag"}, \code{"pdag"} or \code{"mag"}.}
\item{convention}{that of the matrix; see \code{\link{as.matrix.sepset_graph}}.}
\item{path}{a file of graph text, JSON, GraphML, BIF, or a format of Tetrad or bnlearn.}
\item{format}{its format. By default its content or its extension decides.}
\item{encoding}{its encoding, if that is not UTF-8.}
}
\details{
The types of edge are \code{->}, \code{--} and \code{<->}, and with \code{@} for the circle of a PAG, \code{@->}, \code{@-@} and \code{@--}. A graph is checked on the first question about it.
}
\value{
A graph, with methods for \code{print}, \code{format}, \code{summary}, \code{plot}, \code{as.data.frame} and \code{as.matrix}. \code{==} compares nodes, edges, headers and flags.
}
\seealso{\code{\link{nodes}}, \code{\link{with_edges}}, \code{\link{save_graph}}, \code{\link{as_igraph}}}
\examples{
graph <- as_graph("A -> B <-> C")
summary(graph)
graph == as_graph(data.frame(from = c("A", "B"), type = c("->", "<->"), to = c("B", "C")))

file <- tempfile(fileext = ".graph")
writeLines("dag { rain -> mud }", file)
read_graph(file)
}
