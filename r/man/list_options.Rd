\name{list_options}
\alias{list_options}
\title{The options of a function}
\description{
Lists all options of a function, with a line of help for each, as the library has them.
}
\usage{
list_options(name)
}
\arguments{
\item{name}{the name of a function, such as \code{"learn"}.}
}
\value{
A data frame with the columns \code{option} and \code{help}.
}
\examples{
list_options("learn")
}
