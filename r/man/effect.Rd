\name{effect}
\alias{effect}
\title{The size of an effect}
\description{
Estimates the effect of \code{x} on \code{y}, by the way that the graph allows: adjustment, a front door or an instrument. A learned graph may allow several effects, and each is given.
}
\usage{
effect(data, graph, x = NULL, y = NULL, given = NULL, ..., knowledge = NULL)
}
\arguments{
\item{data}{a data frame or other \link[=load_data]{data}.}
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{x, y}{the exposure and the outcome. By default, the nodes that the graph flags so.}
\item{given}{a valid set to adjust for, in place of the most precise one. \code{character()} is the empty set.}
\item{\dots}{\code{direct = TRUE} asks for the direct effect. \code{reference} is the level of the exposure that the others are compared with, and \code{event} the level of the outcome whose risk is given. \code{bootstrap} learns the graph again from so many resamples, for intervals that allow for that. Also how to \link[=load_data]{read the data}, and the further options that \code{\link{list_options}} has.}
\item{knowledge}{for the bootstrap, what \code{\link{knowledge}} returns, or a path. It also takes \code{no_causes}, as \code{\link{learn}} does.}
}
\value{
An \link[=answers]{answer} that is true if the effect is \code{identified}. \code{as.data.frame} gives its \code{effects}, each with \code{estimate}, \code{se}, the 95\% interval \code{lower} and \code{upper}, the \code{method} and the \code{set}.
}
\seealso{\code{\link{adjust}}, \code{\link[=identify.sepset_graph]{identify}}}
\examples{
graph <- as_graph("age -> sport; age -> health; sport -> health [beta=0.5]")
found <- effect(simulate(graph, 1000, seed = 1), graph, "sport", "health")
found
as.data.frame(found)[c("estimate", "lower", "upper")]
}
