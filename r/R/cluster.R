# Bootstrap replicates on a cluster of the package parallel. Each worker gets the data once.

held <- new.env()

# A function that gives the graphs of the next few replicates. `job` is empty after its first call.
spread_over <- function(cluster) {
  if (!inherits(cluster, "cluster")) fail("cluster= takes what parallel::makeCluster() returns")
  function(job, done, count) {
    if (length(job) > 0) {
      key <- tempfile()
      if (!all(vapply(parallel::clusterCall(cluster, hold_job, job, key), identical, NA, key))) {
        fail("cluster= still has the replies to a call that was interrupted; make a new one")
      }
    }
    # Progress and the time limit are heeded between batches.
    batch <- seq(done, min(done + 4 * length(cluster), count) - 1)
    unlist(parallel::clusterApplyLB(cluster, batch, compute_replicate))
  }
}

hold_job <- function(job, key) {
  held$job <- job
  key
}

compute_replicate <- function(index) core("replicate", list(held$job, index))
