\name{equivalent}
\alias{equivalent}
\alias{implies}
\title{Markov equivalence and inclusion}
\description{
\code{equivalent} says whether two graphs have the same separations, and \code{implies} whether every separation of \code{h} holds in \code{g}.
}
\usage{
equivalent(g, h, ...)
implies(g, h, ...)
}
\arguments{
\item{g, h}{graphs, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{\dots}{further options, by name; \code{\link{list_options}} has them.}
}
\value{
An \link[=answers]{answer} of yes or no. A no has a \code{witness}: a separation, with \code{x}, \code{y} and \code{given}, that only one graph has.
}
\examples{
equivalent("A -> B -> C", "A <- B <- C")
equivalent("A -> B -> C", "A -> B <- C")$witness
implies("A -> B; C", "A -> B -> C")
}
