\name{plot.sepset_graph}
\alias{plot.sepset_graph}
\alias{plot.sepset_result}
\alias{plot.sepset_answer}
\title{Draw a graph}
\description{
Draws the picture that the command line draws, with its key, on any graphics device. The layout needs the program \code{dot} of Graphviz on the \code{PATH}. In a knitr document, a graph or a result draws itself; \code{print} gives its text.
}
\usage{
\method{plot}{sepset_graph}(x, ..., layout_from = NULL, main = NULL)
\method{plot}{sepset_result}(x, ...)
\method{plot}{sepset_answer}(x, ...)
}
\arguments{
\item{x}{a graph, a result, or an answer of \code{\link{adjust}} or \code{\link{compare}}.}
\item{layout_from}{a graph whose picture says where each node goes.}
\item{main}{a title.}
\item{\dots}{options of the picture. \code{labels = c(bp = "Blood pressure")} renames nodes, and \code{node_groups = list(Mood = c("sad", "tired"))} colours them. \code{thickness} and \code{edge_labels} are \code{"size"}, \code{"support"} or \code{"none"}. \code{key}, \code{layout} and \code{font_size} are in \code{list_options("plot")}. The device decides the size.}
}
\value{
\code{x}, invisibly.
}
\seealso{\code{\link{save_graph}}}
\examples{
if (nzchar(Sys.which("dot"))) {
  graph <- as_graph("rain -> soil -> harvest; rain -> pests -> harvest")
  plot(graph, labels = c(soil = "Wet soil"), layout = "across")
  plot(adjust(graph, "soil", "harvest"))
}
}
