\name{sepset-package}
\alias{sepset-package}
\alias{sepset}
\title{Learn and reason about graphs}
\description{
\code{\link{learn}} finds how the columns of a table depend on each other. Other functions test and fit a graph, and answer questions about it exactly. \code{vignette("study", "sepset")} does a whole study.
}
\details{
\describe{
\item{Options}{Each function has the options, defaults and results of the command of that name. The option \code{--max-depth} is the argument \code{max_depth}, and \code{--class} is \code{graph_class}. \code{NULL} takes the default.}
\item{Conditions}{Errors have the class \code{sepset_error}, and also \code{sepset_resource_error} if a file, a tool or memory is not to be had. Warnings have the class \code{sepset_warning}.}
\item{Progress}{After a second, a call shows its progress in a console or terminal. \code{options(sepset.progress = FALSE)} hides it, and \code{TRUE} shows it everywhere.}
\item{Interrupts}{\code{\link{learn}} returns its best graph so far, with a warning and \code{finished} false. Other calls are interrupted as any R code is, and so is \code{learn} while it reads the data.}
\item{Random numbers}{\code{\link[=simulate.sepset_graph]{simulate}}, \code{\link{random_graph}} and the draws of \code{\link{members}} follow \code{\link{set.seed}}. \code{learn}, \code{fit} and \code{effect} do not: they have a fixed seed, so that one table gives one result in every session, in Python and on the command line. Their argument \code{seed} changes it.}
\item{Saving and parallel work}{Graphs, results, answers and knowledge are plain values. They survive \code{\link{saveRDS}}, also into later releases, and go to the workers of the package \pkg{parallel}. A process that is forked after sepset has used threads runs sepset on one thread.}
}
}
\examples{
table <- simulate("A -> C; B -> C; C -> D", 1000, seed = 1)
graph <- learn(table, "dag")$graph
if (separated(graph, "A", "D", given = "C")) print(edges(graph))
tryCatch(learn(table, alpha = 2), sepset_error = conditionMessage)
}
