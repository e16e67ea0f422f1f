\name{test}
\alias{test}
\alias{test_graph}
\title{Test independences}
\description{
\code{test} tests two columns for independence. \code{test_graph} tests the independences that a graph implies, with Holm's correction. The columns decide which test is used.
}
\usage{
test(data, x, y, given = NULL, ...)
test_graph(data, graph, ...)
}
\arguments{
\item{data}{a data frame or other \link[=load_data]{data}.}
\item{x, y}{two columns.}
\item{given}{the columns to condition on.}
\item{graph}{a graph, or anything that \code{\link{as_graph}} takes, such as statements, a path or the result of \code{\link{learn}}.}
\item{\dots}{\code{test} names a test, and \code{alpha} is the level of \code{test_graph}. Also how to \link[=load_data]{read the data}, and the further options that \code{\link{list_options}} has.}
}
\value{
An \link[=answers]{answer}. That of \code{test} has \code{statistic}, \code{df} and \code{p}. That of \code{test_graph} is true if none is rejected, and has the worst \code{tests}.
}
\examples{
test(UCBAdmissions, "Admit", "Gender", given = "Dept")

table <- simulate("A -> B -> C", 500, seed = 1)
test_graph(table, "A -> B <- C")
}
