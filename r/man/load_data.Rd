\name{load_data}
\alias{load_data}
\alias{covariance}
\title{Data, and how they are read}
\description{
Every function that takes data reads and types them anew. \code{load_data} does that once, for many tests, fits and searches. \code{covariance} stands for data of which only a covariance or correlation matrix is known.
}
\usage{
load_data(data, ...)
covariance(matrix, rows)
}
\arguments{
\item{data}{a data frame or tibble, a matrix, a named list of columns, a contingency table, a path, or what these two functions return. Several tables in a list, or several paths, are groups.}
\item{\dots}{how to read them; see the details.}
\item{matrix}{a covariance or correlation matrix. Its rows are matched to its columns by name.}
\item{rows}{the number of rows from which it was computed.}
}
\details{
A factor is categorical whatever its labels, and an ordered factor is ordinal. Logicals have the levels \code{FALSE} and \code{TRUE}. \code{NA} and \code{NaN} are missing. \code{Date} and \code{POSIXct} are dates, in UTC, and a \code{difftime} is seconds. Numbers and text are typed as those of a file are. Text may have any encoding that R knows it to have. A cell of a contingency table stands for so many rows.

\describe{
\item{\code{columns}, \code{exclude}, \code{where}}{choose columns and rows, as in \code{where = list(sex = "f")}.}
\item{\code{categorical}, \code{numeric}, \code{ordinal}}{set types. The first two take names, or \code{TRUE} for all; the last also \code{list(dose = c("low", "mid", "high"))}.}
\item{\code{missing}}{further markers of missing values, such as \code{-99} or \code{list(Glucose = 0)}.}
\item{\code{time}, \code{lags}, \code{group}, \code{weights}, \code{frequency}}{name columns that describe the rows, and the number of earlier values to add.}
\item{\code{regime}, \code{target}}{the experiment that a row comes from, and what it acted on, as in \code{target = list(treated = "dose")}.}
}
\code{list_options("load_data")} has them all.
}
\value{
Data for other functions. Loaded data have \code{columns} and \code{rows}, print what was read, and take no further options of reading. They are a copy, and do not survive \code{saveRDS}; forked workers can use them.
}
\examples{
data <- load_data(airquality, exclude = c("Month", "Day"), rows = "independent")
data
test(data, "Ozone", "Wind", given = "Temp")

learn(covariance(ability.cov$cov, ability.cov$n.obs))$graph
}
