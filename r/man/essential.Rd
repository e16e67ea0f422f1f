\name{essential}
\alias{essential}
\alias{members}
\alias{count_members}
\title{Equivalence classes}
\description{
\code{essential} gives the marks that all graphs of a class with the same separations share: the essential graph, CPDAG or PAG. \code{members} lists those graphs, and \code{count_members} counts them without listing them.
}
\usage{
essential(graph, graph_class = NULL, ...)
members(graph, graph_class = NULL, limit = NULL, ..., sample = NULL,
        seed = NULL)
count_members(graph, graph_class = NULL, ...)
}
\arguments{
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{graph_class}{\code{"mamp"}, \code{"amp"}, \code{"mvr"}, \code{"dag"} or \code{"mag"}. By default, the graph's own.}
\item{limit}{the most to list. Without it, more than 200,000 are an error.}
\item{sample}{a number of independent draws, in place of the list. Each graph has the same chance.}
\item{seed}{that of the draws. Without one, they follow \code{\link{set.seed}}.}
\item{\dots}{\code{selection = TRUE} allows MAGs with \code{--} edges. \code{\link{list_options}} has all options.}
}
\value{
A graph, a list of graphs, or a number. A count that a double cannot hold exactly has its digits in the attribute \code{digits}.
}
\examples{
essential("A -> B -> C")
members("A -> B -> C")
members("A -> B -> C", sample = 2)
count_members("A -> B -> C", "mag")
}
