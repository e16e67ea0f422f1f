\name{as_igraph}
\alias{as_igraph}
\alias{as_dagitty}
\alias{as_bnlearn}
\alias{as.matrix.sepset_graph}
\title{Graphs for other packages}
\description{
Converts a graph for dagitty, bnlearn, igraph or pcalg. \code{\link{as_graph}} is the way back. A graph is refused if the other package would read other separations from it.
}
\usage{
as_dagitty(graph)
as_bnlearn(graph)
as_igraph(graph)
\method{as.matrix}{sepset_graph}(x, convention, ...)
}
\arguments{
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{x}{a graph.}
\item{convention}{\code{"pcalg-cpdag"}, \code{"pcalg-pag"}, \code{"bnlearn-amat"}, \code{"amp-amat"}, \code{"causal-learn"} or \code{"ggm"}. The same numbers are different graphs in each, so there is no default.}
\item{\dots}{not used.}
}
\details{
These packages have their own \code{nodes}, \code{edges}, \code{parents} or \code{compare}. If one is attached after sepset, write \code{sepset::edges}.
}
\value{
An object of that package, or an integer matrix with names. The igraph is directed. Its arcs have a \code{type}, and \code{--}, \code{<->} and \code{@-@} are an arc each way. On the way back, an edge without a \code{type} is \code{->}, or \code{--} in an undirected igraph.
}
\examples{
graph <- as_graph("dag { A -> C <- B }")
as_graph(as.matrix(graph, "pcalg-cpdag"), "pcalg-cpdag")
if (requireNamespace("igraph", quietly = TRUE)) as_graph(as_igraph(graph))
if (requireNamespace("dagitty", quietly = TRUE)) as_graph(as_dagitty(graph))
if (requireNamespace("bnlearn", quietly = TRUE)) as_graph(as_bnlearn(graph))
}
