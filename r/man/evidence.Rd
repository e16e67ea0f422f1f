\name{evidence}
\alias{evidence}
\alias{explain}
\alias{print.sepset_result}
\alias{summary.sepset_result}
\alias{as.data.frame.sepset_result}
\title{The evidence in a result}
\description{
A result prints what was read and done, and its graph. \code{as.data.frame} gives its edges with their figures, such as the signed \code{correlation} and the bootstrap's \code{support}, and \code{summary} prints both. \code{evidence} adds the weighed pairs that have no edge, and \code{explain} puts one pair's evidence in words.
}
\usage{
evidence(result)
explain(result, x, y)
}
\arguments{
\item{result}{what \code{\link{learn}} returns. Its options \code{evidence}, \code{explain} and \code{bootstrap} compute the evidence.}
\item{x, y}{two nodes.}
}
\value{
\code{evidence} gives a data frame with a row for each edge, then one whose \code{type} is \code{NA} for each other pair that was weighed. \code{explain} gives a string.
}
\seealso{\code{\link{save_graph}}}
\examples{
table <- simulate("A -> C; B -> C; C -> D", 500, seed = 1)
result <- learn(table, evidence = TRUE, bootstrap = 10)
summary(result)
evidence(result)[c("from", "type", "to", "support")]
explain(result, "A", "D")
}
