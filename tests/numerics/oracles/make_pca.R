# Freezes what R makes of its own data sets. Run it in this folder: Rscript make_pca.R
library(FactoMineR)

rows <- function(table) unname(as.matrix(table))

analyse <- function(table, scale) {
  base <- prcomp(table, scale. = scale)
  facto <- PCA(table, scale.unit = scale, ncp = ncol(table), graph = FALSE)
  list(
    values = rows(table), scale = scale, variance = base$sdev^2,
    rotation = rows(base$rotation), scores = rows(base$x),
    contributions = rows(facto$var$contrib), cos2 = rows(facto$var$cos2)
  )
}

# Each plant is of one type, and is measured at every concentration.
plants <- transform(as.data.frame(CO2), Plant = factor(Plant, ordered = FALSE))
between <- summary(aov(uptake ~ Type + Error(Plant), plants))[["Error: Plant"]][[1]]
within <- summary(aov(uptake ~ factor(conc) + Error(Plant), plants))[["Error: Within"]][[1]]
pooled <- summary(lm(uptake ~ factor(conc), plants))

jsonlite::write_json(
  list(
    versions = paste(R.version.string, "FactoMineR", packageVersion("FactoMineR")),
    arrests_scaled = analyse(USArrests, TRUE),
    arrests = analyse(USArrests, FALSE),
    cars_scaled = analyse(mtcars, TRUE),
    plants = list(
      data = as.list(plants), p_type = between[1, "Pr(>F)"], p_conc = within[1, "Pr(>F)"],
      r2 = pooled$r.squared, adjusted_r2 = pooled$adj.r.squared
    )
  ),
  "pca.json", digits = I(13), auto_unbox = TRUE
)
