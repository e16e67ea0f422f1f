\name{plot.sepset_graph}
\alias{plot.sepset_graph}
\alias{plot.sepset_result}
\title{Draw a graph}
\description{
Draws the picture that the command line draws, with its key, on any graphics device. The layout needs the program \code{dot} of Graphviz on the \code{PATH}. In a knitr document, a graph or a result draws itself; \code{print} gives its text.
}
\usage{
\method{plot}{sepset_graph}(x, layout_from = NULL, main = NULL, ...)
\method{plot}{sepset_result}(x, ...)
}
\arguments{
\item{x}{a graph, or a result.}
\item{layout_from}{a graph whose picture says where each node goes.}
\item{main}{a title.}
\item{\dots}{options of the picture, by name.}
}
\value{
\code{x}, invisibly.
}
\seealso{\code{\link{save_graph}}}
\examples{
if (nzchar(Sys.which("dot"))) plot(as_graph("rain -> north -- east; north -> harvest"))
}
