\name{answers}
\alias{answers}
\alias{sepset_answer}
\alias{as.data.frame.sepset_answer}
\alias{summary.sepset_answer}
\title{Answers to questions}
\description{
An answer prints in words, and \code{$} gives each key of the command's JSON. An answer of yes or no works in \code{if}, with \code{!} and \code{&&}, and with \code{as.logical}.
}
\details{
\code{as.list} gives all keys, and \code{summary} the figures as a data frame of one row. \code{as.data.frame} gives the answer's table, such as the estimates of a fit, and otherwise that row. A list of records is a data frame, in which sets of nodes are list columns; without rows it has length 0. What JSON calls null is \code{NULL}, or \code{NA} in a data frame.
}
\examples{
answer <- separated("A -> C <- B", "A", "B", given = "C")
if (!answer) answer$path
names(as.list(answer))
summary(compare("A -> C <- B", "A -> C -> B"))
}
