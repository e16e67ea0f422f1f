\name{parents}
\alias{parents}
\alias{children}
\alias{spouses}
\alias{neighbours}
\alias{adjacents}
\alias{ancestors}
\alias{descendants}
\title{The relatives of nodes}
\description{
Parents and children are joined by \code{->}, spouses by \code{<->}, neighbours by \code{--}, and adjacents by any edge. Ancestors and descendants follow \code{->}, and do not include the node itself. An edge with a circle counts only for \code{adjacents}.
}
\usage{
parents(graph, nodes)
children(graph, nodes)
spouses(graph, nodes)
neighbours(graph, nodes)
adjacents(graph, nodes)
ancestors(graph, nodes)
descendants(graph, nodes)
}
\arguments{
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{nodes}{one node, or several.}
}
\value{
Sorted names.
}
\examples{
graph <- as_graph("A -> B -> C; B <-> D; E -- A")
parents(graph, "B")
children(graph, "B")
spouses(graph, "B")
neighbours(graph, "A")
adjacents(graph, "B")
ancestors(graph, "C")
descendants(graph, "A")
}
