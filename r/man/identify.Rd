\name{identify.sepset_graph}
\alias{identify}
\alias{identify.sepset_graph}
\title{A formula for an effect}
\description{
Says whether an effect can be computed from the observed variables, also where no set can be adjusted for, and offers instruments. It is a method of R's \code{identify}, so its first argument is called \code{x}.
}
\usage{
\method{identify}{sepset_graph}(x, exposure = NULL, outcome = NULL, ...)
}
\arguments{
\item{x}{a graph, the result of \code{\link{learn}}, statements, a path, or a graph of dagitty or bnlearn.}
\item{exposure, outcome}{nodes. By default, those that the graph flags so.}
\item{\dots}{further options, by name; \code{\link{list_options}} has them.}
}
\value{
An \link[=answers]{answer}. A yes has a \code{formula}, also as \code{latex}. A no has a \code{reason}, and \code{ruled_out} says whether it is proved that there is no formula. Both have \code{instruments}.
}
\seealso{\code{\link{adjust}}}
\examples{
identify("dag { U [latent]; smoking <- U -> cancer; smoking -> tar -> cancer }",
         "smoking", "cancer")
identify("Z -> X -> Y; X <-> Y", "X", "Y")$instruments
}
