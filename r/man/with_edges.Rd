\name{with_edges}
\alias{with_edges}
\alias{without_edges}
\alias{with_nodes}
\alias{without_nodes}
\alias{with_kind}
\alias{with_flag}
\alias{subgraph}
\title{Edit a graph}
\description{
Each returns a new graph, with the header and the attributes of all that remains. It may be illegal; \code{\link{check}} tells. To drop nodes and keep the separations, use \code{\link{project}}.
}
\usage{
with_edges(graph, edges)
without_edges(graph, edges)
with_nodes(graph, nodes)
without_nodes(graph, nodes)
subgraph(graph, nodes)
with_kind(graph, kind)
with_flag(graph, flag, nodes)
}
\arguments{
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{edges}{statements, or a data frame with the columns \code{from}, \code{to} and optionally \code{type}.}
\item{nodes}{names. After \code{with_flag}, exactly these have the flag.}
\item{kind}{a header, or \code{NULL} for none.}
\item{flag}{see \code{\link{flagged}}.}
}
\value{
A graph.
}
\examples{
graph <- as_graph("A -> B -> C")
graph |> without_edges("B -> C") |> with_edges("C -> B")
graph |> with_nodes("D") |> without_nodes("A")
subgraph(graph, c("A", "B"))
graph |> with_kind("dag") |> with_flag("latent", "B")
}
