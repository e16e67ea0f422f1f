\name{random_graph}
\alias{random_graph}
\alias{simulate}
\alias{simulate.sepset_graph}
\alias{simulate.character}
\alias{simulate.sepset_result}
\title{Random graphs and simulated data}
\description{
\code{random_graph} draws a graph of a class. \code{simulate} draws rows from a graph, or from the BIF file of a network. A graph's parameters are random, except for weights such as \code{A -> B [beta=0.5]}.
}
\usage{
random_graph(graph_class, nodes, degree, seed = NULL, ...)
\method{simulate}{sepset_graph}(object, nsim = NULL, seed = NULL, ..., rows = nsim,
         output = NULL)
}
\arguments{
\item{graph_class}{\code{"mamp"}, \code{"amp"}, \code{"mvr"}, \code{"dag"} or \code{"mag"}.}
\item{nodes}{the number of nodes.}
\item{degree}{the average number of edges at a node.}
\item{seed}{a whole number, which gives what the command line gives for it. Without one, it is drawn from R's generator, and so follows \code{\link{set.seed}}.}
\item{object}{a graph, a result, statements or a path.}
\item{nsim, rows}{the number of rows.}
\item{\dots}{\code{levels} draws so many categories in place of Gaussian numbers, and \code{hide} leaves nodes out. \code{\link{list_options}} has all options.}
\item{output}{a CSV file to write, in place of a data frame.}
}
\value{
A graph; or a data frame of numbers or factors.
}
\examples{
set.seed(1)
graph <- random_graph("dag", 5, 2)
head(simulate(graph, 100))
summary(simulate(graph, 100, levels = 2))
}
