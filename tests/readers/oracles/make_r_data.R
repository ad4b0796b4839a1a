# The study of test_registry.py, as R itself saves it. Run in this folder.
samples <- c("ctl_1", "ctl_2", "trt_1", "trt_2")
counts <- matrix(as.integer(3 + (0:23)^3 %% 887), 6, dimnames = list(sprintf("ENSG%011d", 1:6), samples))
saveRDS(counts, "matrix.rds")
saveRDS(Matrix::Matrix(counts, sparse = TRUE), "sparse.rds")

study <- list(counts = as.data.frame(t(counts)), seed = 1)
design <- data.frame(
  id = samples,
  stage = ordered(c("late", "early", NA, "late"), c("early", "late")),
  cage = factor(c(7, 7, 9, 9)),
  day = as.Date("2024-03-01") + c(0, 0, 1, NA)
)
save(study, design, file = "workspace.RData", compress = "xz")

nested <- data.frame(x = c(1.5, 4, 2.25, 8))
nested$scaled <- scale(nested$x, 1, 2)
nested$m <- cbind(low = c(3, 1, 4, 1.5), high = c(9, 2, 6, 5.5))
nested$bare <- matrix(c(2, 7, 1, 8, 2.5, 8, 1, 9), 4)
series <- ts(nested$m, start = 2001)
save(nested, series, file = "nested.RData")
