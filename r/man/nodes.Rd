\name{nodes}
\alias{nodes}
\alias{edges}
\alias{kind}
\alias{flagged}
\alias{as.data.frame.sepset_graph}
\title{The parts of a graph}
\description{
The nodes, the edges, the header, and the nodes that have a flag. \code{as.data.frame} gives the edges with their attributes.
}
\usage{
nodes(graph)
edges(graph)
kind(graph)
flagged(graph, flag)
}
\arguments{
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{flag}{\code{"latent"}, \code{"selected"}, \code{"exposure"}, \code{"outcome"} or \code{"adjusted"}.}
}
\value{
\code{edges} gives a data frame with the columns \code{from}, \code{type} and \code{to}. \code{kind} gives a string or \code{NULL}. The others give sorted names.
}
\examples{
graph <- as_graph("dag { U [latent]; A <- U -> B; A -> B [beta=0.5] }")
nodes(graph)
edges(graph)
kind(graph)
flagged(graph, "latent")
as.data.frame(graph)
}
