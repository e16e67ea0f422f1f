\name{save_graph}
\alias{save_graph}
\alias{graph_text}
\title{Write a graph, a picture or a report}
\description{
\code{save_graph} writes a file, and \code{graph_text} gives the same as a string. A format refuses a graph of which it would lose an edge or a separation.
}
\usage{
save_graph(graph, path, format = NULL, ..., layout_from = NULL)
graph_text(graph, format = NULL, ...)
}
\arguments{
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{path}{a file. Of a result, \file{.html} is the report as one offline page, and \file{.json} is the whole result.}
\item{format}{such as \code{"text"}, \code{"json"}, \code{"dagitty"}, \code{"tetrad"}, \code{"graphml"}, \code{"bnlearn-model"} or \code{"dot"}; with Graphviz also \code{"svg"}, \code{"png"} or \code{"pdf"}. By default, that of the extension.}
\item{layout_from}{a graph whose picture says where each node goes.}
\item{\dots}{the options of a picture, as for \code{\link[=plot.sepset_graph]{plot}}, with its \code{width} or \code{height}, such as \code{"170mm"}, and \code{dpi}. \code{\link{list_options}} has them all.}
}
\value{
The path, invisibly; or the text.
}
\examples{
cat(graph_text("A -> C <- B", "tetrad"))
save_graph("A -> C <- B", tempfile(fileext = ".graphml"))
}
