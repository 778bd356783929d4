# Times one peer on one table, and prints its seconds and inclusion
# probabilities as JSON. Usage: peers.R bas|bma TABLE.csv SATISFIED
arguments <- commandArgs(trailingOnly = TRUE)
table <- read.csv(arguments[2], stringsAsFactors = TRUE)
outcome <- as.integer(table[[ncol(table)]] == arguments[3])
variables <- table[-ncol(table)]

bas <- function() {
  fit <- BAS::bas.glm(
    outcome ~ ., cbind(variables, outcome),
    family = binomial(),
    betaprior = BAS::bic.prior(nrow(variables)),
    modelprior = BAS::uniform(),
    method = if (ncol(variables) <= 16) "deterministic" else "MCMC",
    MCMC.iterations = 5000,
    n.models = if (ncol(variables) <= 16) 2^ncol(variables) else 5000
  )
  fit$probne0[-1]
}

bma <- function() {
  fit <- BMA::bic.glm(variables, outcome, glm.family = binomial())
  # It drops variables past 30, which counts as leaving them out.
  kept <- fit$probne0[names(variables)] / 100
  ifelse(is.na(kept), 0, kept)
}

invisible(loadNamespace(toupper(arguments[1])))
run <- match.fun(arguments[1])
set.seed(1)
seconds <- c()
while (length(seconds) < 9 && sum(seconds) < 2) {
  seconds <- c(seconds, system.time(inclusion <- run())[["elapsed"]])
}
cat(sprintf(
  '{"seconds": %f, "inclusion": [%s]}',
  median(seconds), paste(inclusion, collapse = ",")
))
