\name{knowledge}
\alias{knowledge}
\alias{tier}
\title{Background knowledge}
\description{
States what is known beforehand, for \code{\link{learn}}, which checks it against the variables.
}
\usage{
knowledge(tiers = list(), forbidden = NULL, required = NULL,
          adjacent = NULL, apart = NULL)
tier(names, no_edges_within = FALSE, causes_only_next = FALSE)
}
\arguments{
\item{tiers}{a list of vectors of names, or of \code{tier}s, the earliest first. No arrow leads to an earlier tier.}
\item{forbidden, required}{arrows: a list of pairs of names, or a data frame or matrix with the columns \code{from} and \code{to}, as bnlearn's lists are.}
\item{adjacent, apart}{pairs that have an edge of some type, and pairs that have none.}
\item{names}{the variables of one time.}
\item{no_edges_within}{whether they have no edges among them.}
\item{causes_only_next}{whether no arrow leads from them past the next tier.}
}
\value{
An object for the argument \code{knowledge}, or for \code{tiers}.
}
\examples{
table <- simulate("age -> diet -> weight", 500, seed = 1)
known <- knowledge(
  tiers = list(tier("age"), c("diet", "weight")),
  forbidden = list(c("weight", "diet"))
)
learn(table, "dag", knowledge = known)$graph
}
