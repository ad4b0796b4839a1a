project:
  type: book
book:
  title: "PCA in four examples"
  author: "The benchmark"
  downloads: [pdf]
  page-navigation: true
  chapters: [index.qmd, 01-line.qmd, 02-mice.qmd, 03-faces.qmd, 04-genes.qmd]
execute:
  freeze: auto
format:
  html:
    theme: {light: cosmo, dark: darkly}
    code-fold: true
    code-tools: true
    lightbox: true
  typst:
    papersize: a4
    echo: false
