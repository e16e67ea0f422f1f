\name{check}
\alias{check}
\title{The classes of a graph}
\description{
Says which classes a graph belongs to, and what keeps it from the others.
}
\usage{
check(graph, graph_class = NULL, ...)
}
\arguments{
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{graph_class}{a class to ask about, such as \code{"dag"}, \code{"mag"}, \code{"admg"}, \code{"cpdag"} or \code{"pag"}.}
\item{\dots}{further options, by name; \code{\link{list_options}} has them.}
}
\value{
An \link[=answers]{answer} that is true if the graph is of that class, or else of any. It has \code{classes} and \code{violations}.
}
\examples{
check("A -> B <-> C")$classes
check("A -> B -> C -> A", "dag")
}
