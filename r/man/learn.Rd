\name{learn}
\alias{learn}
\title{Learn a graph from data}
\description{
Learns the essential graph of a table, or for the class \code{"mag"} its PAG. It needs no options: it types the columns, chooses a statistical model, and warns of what looks wrong.
}
\usage{
learn(data, graph_class = NULL, ..., knowledge = NULL, cluster = NULL)
}
\arguments{
\item{data}{a data frame or other \link[=load_data]{data}.}
\item{graph_class}{\code{"mamp"}, \code{"amp"} or \code{"mvr"} for chain graphs, \code{"dag"}, \code{"mag"} to allow for hidden causes, or \code{"ug"} for an undirected network. The default is \code{"mamp"}.}
\item{\dots}{how to \link[=load_data]{read the data}, and the options of the search. \code{bootstrap = 100} gives each edge's support, \code{evidence = TRUE} weighs every pair, \code{no_causes} names variables such as age that nothing else causes, \code{edge_table} names a CSV file for the edges, a higher \code{penalty} gives fewer edges, and \code{time_limit} is in seconds. \code{list_options("learn")} has them all.}
\item{knowledge}{what \code{\link{knowledge}} returns, or the path of a file of knowledge.}
\item{cluster}{a cluster from \code{\link[parallel]{makeCluster}}, on which the bootstrap then runs, with the same result. Its workers need the same version of sepset.}
}
\details{
A graph's marks are what all equivalent graphs share. They are claims about causes only under the assumptions of the class.

An interrupt or the time limit gives the best graph so far, with a warning.

\code{\link{set.seed}} has no effect here. The search and the bootstrap have a fixed seed, so that one table gives one result in every session, in Python and on the command line. \code{seed} changes it, and \code{threads} changes no result.
}
\value{
A \link[=evidence]{result}: a list with the \code{graph}, the \code{summary} in words, \code{finished}, which is false if the search was stopped, and the other keys of the command's JSON.
}
\seealso{\code{\link{evidence}}, \code{\link{test_graph}}, \code{\link{fit}}, \code{\link{plot.sepset_graph}}}
\examples{
table <- simulate("A -> C; B -> C; C -> D", 1000, seed = 1)
result <- learn(table)
result
edges(result$graph)
learn(HairEyeColor, "dag")$graph
}
