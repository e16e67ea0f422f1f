\name{project}
\alias{project}
\title{Hide nodes}
\description{
The graph of the nodes that are observed.
}
\usage{
project(graph, to, hide = NULL, select = NULL, ...)
}
\arguments{
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{to}{\code{"admg"} for the latent projection, or \code{"mag"}.}
\item{hide, select}{nodes that are hidden, and nodes on which the sample is selected, besides those that the graph flags.}
\item{\dots}{further options, by name; \code{\link{list_options}} has them.}
}
\value{
A graph.
}
\examples{
project("A -> B <- U -> C", "mag", hide = "U")
}
