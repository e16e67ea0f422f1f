\name{adjust}
\alias{adjust}
\alias{adjustment_sets}
\title{What to adjust for}
\description{
\code{adjust} finds the sets of variables that give the effect of \code{x} on \code{y} without bias, or checks one set. It reads the graph as causes, and for a learned graph it answers for every graph that this stands for. \code{adjustment_sets} gives the sets alone.
}
\usage{
adjust(graph, x = NULL, y = NULL, given = NULL, ..., output = NULL,
       layout_from = NULL)
adjustment_sets(graph, x = NULL, y = NULL, ..., limit = NULL)
}
\arguments{
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{x, y}{the exposures and the outcomes. By default, the nodes that the graph flags so.}
\item{given}{a set to check. \code{character()} is the empty set.}
\item{\dots}{\code{kind} is \code{"minimal"}, \code{"optimal"} for the most precise set, or \code{"all"}. \code{include} and \code{exclude} name nodes that must and must not be in a set. \code{direct = TRUE} asks about the direct effect. \code{\link{list_options}} has all options.}
\item{output}{a file for a picture of the set and of the paths that bias.}
\item{layout_from}{a graph whose picture says where each node goes.}
\item{limit}{the most to list. Without it, more than 200,000 are an error.}
}
\value{
An \link[=answers]{answer} that is true if there are \code{sets}, or if the given one is \code{valid}. A no has a \code{reason}. Without a \code{limit}, it holds at most 10,000 sets. \code{adjustment_sets} gives a list of sets.
}
\seealso{\code{\link{effect}}, \code{\link[=identify.sepset_graph]{identify}}}
\examples{
graph <- as_graph("dag { age -> sport -> health; age -> diet -> health }")
adjust(graph, "sport", "health")
adjust(graph, "sport", "health", kind = "optimal")$sets
adjust(graph, "sport", "health", given = character())
adjustment_sets(graph, "sport", "health", kind = "all")
}
