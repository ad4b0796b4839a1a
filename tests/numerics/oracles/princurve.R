# Freezes what R's princurve makes of bundled and simulated points, for test_princurve.py.
# From the repository's root: Rscript tests/numerics/oracles/princurve.R
library(princurve)
set.seed(1)

noisy <- function(points, sd) round(points + rnorm(length(points), sd = sd), 3)

arch <- function(n, d, t = runif(n, -1, 1)) {
  rotation <- qr.Q(qr(matrix(rnorm(d * d), d)))
  noisy(cbind(t, 0.6 * t^2, matrix(0, n, d - 2)) %*% rotation, 0.08)
}

ring <- function(t) noisy(cbind(1.5 * cos(t), sin(t)), 0.08)

cubic <- function(lambda, xj, ...) fitted(lm(xj ~ poly(lambda, 3)))[order(lambda)]

frozen <- function(points, ..., start = NULL, new_points = NULL) {
  fit <- principal_curve(points, start = start, ...)
  case <- list(points = unname(points), pseudotime = unname(fit$lambda), sum_squares = fit$dist)
  case$start <- start
  if (!is.null(new_points)) {
    case$new_points <- new_points
    case$new_projected <- unname(project_to_curve(new_points, fit$s[fit$ord, ], stretch = 0)$s)
  }
  case
}

tcell <- prcomp(read.csv("data/tcell.csv")[, -(1:2)])$x
turn <- seq(0, 1.7 * pi, length.out = 8)
flat <- arch(170, 2)

cases <- list(
  tcell = frozen(tcell[, 1:2]),
  arch_2d = frozen(flat[1:150, ], new_points = flat[151:170, ]),
  arch_3d = frozen(arch(150, 3)),
  arch_10d = frozen(arch(100, 10)),
  crowded_middle = frozen(arch(150, 2, rnorm(150, sd = 0.5))),
  given_start = frozen(ring(runif(150, 0, 1.7 * pi)), start = cbind(1.5 * cos(turn), sin(turn))),
  no_stretch = frozen(arch(150, 2), stretch = 0),
  ten_df = frozen(arch(150, 2), df = 10),
  lowess = frozen(arch(150, 2), smoother = "lowess"),
  cubic = frozen(arch(150, 2), smoother = cubic),
  closed = frozen(ring(runif(150, 0, 2 * pi)), smoother = "periodic_lowess")
)

lines <- sprintf('"%s": %s', names(cases),
                 sapply(cases, jsonlite::toJSON, digits = I(6), auto_unbox = TRUE))
writeLines(c("{", paste(lines, collapse = ",\n"), "}"), "tests/numerics/oracles/princurve.json")
cat("princurve", format(packageVersion("princurve")), "\n")
