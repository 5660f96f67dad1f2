#!/usr/bin/env Rscript
# Reads a result file with hdf5r; docs/hdf5.md specifies the format. source() it for the functions, or run:
#
#     Rscript read_results.R FILE.h5               prints the first rows of each table
#     Rscript read_results.R FILE.h5 FAMILY [N]    prints the Grundy value at n = N, by default 10^18
#
# A double cannot tell 10^18 + 1 from 10^18, so every integer here is an integer64 of the package bit64.

suppressPackageStartupMessages({
  library(bit64)
  library(hdf5r)
})

read_all <- function(dataset) dataset$read(flags = h5const$H5TOR_CONV_NONE)

read_texts <- function(file, path, has_unanswered) {
  cells <- as.character(read_all(file[[path]]))
  references <- which(startsWith(cells, "#"))
  if (has_unanswered) cells[cells == "?"] <- NA
  if (length(references)) long_text <- as.raw(read_all(file[[paste0("long_text/", path)]]))
  for (row in references) {
    ends <- as.numeric(strsplit(substring(cells[row], 2), ":")[[1]])
    cells[row] <- rawToChar(long_text[(ends[1] + 1):ends[2]])
  }
  Encoding(cells) <- "UTF-8"
  cells
}

# An unanswered cell becomes NA; -2^63 is bit64's own. A number too large for 64 bits stays text, and a
# fraction is a double beside its exact NAME_numerator and NAME_denominator.
read_column <- function(file, path) {
  dataset <- file[[path]]
  encoding <- h5attr(dataset, "encoding")
  switch(encoding,
    integer = as.integer64(read_all(dataset)),
    boolean = as.logical(as.character(read_all(dataset))),
    fraction = as.numeric(read_all(dataset)),
    read_texts(file, path, encoding != "label")
  )
}

read_table <- function(file, name) {
  columns <- file[[name]]$ls(index_type = h5const$H5_INDEX_CRT_ORDER, order = h5const$H5_ITER_INC)$name
  list2DF(sapply(columns, function(column) read_column(file, paste0(name, "/", column)), simplify = FALSE))
}

open_results <- function(path) {
  file <- H5File$new(path, mode = "r")
  if (!file$attr_exists("format_version") || h5attr(file, "format_version") != 1) {
    file$close_all()
    stop(path, " is not a sprague result of format 1")
  }
  file
}

read_tables <- function(file) {
  tables <- Filter(function(name) file[[name]]$attr_exists("columns"), names(file))
  sapply(tables, function(name) read_table(file, name), simplify = FALSE)
}

exact_integer <- function(n) {
  if (is.double(n) && !is.integer64(n) && abs(n) >= 2^53) stop("give so large an n as a string of digits")
  digits <- if (is.integer64(n)) as.character(n) else format(n, scientific = FALSE, digits = 17)
  exact <- suppressWarnings(as.integer64(digits))
  if (is.na(exact) || as.character(exact) != digits) stop("n must be an integer below 2^63, in digits")
  exact
}

# The Grundy value at n, from the proved period. Reads only one of the stored terms. For many look-ups, read
# the table of periods once and pass it.
term <- function(file, family, n, periods = read_table(file, "periods")) {
  n <- exact_integer(n)
  if (!file$exists("periods")) stop(file$filename, " has no periods")
  if (!family %in% periods$family) stop(file$filename, " has no family ", family)
  row <- periods[match(family, periods$family), ]
  if (row$status != "proved") stop(family, " is open: no period is proved")
  if (row$length == 0) stop("the terms of ", family, " are not stored")
  if (n < row$first) stop(family, " begins at n = ", as.character(row$first))
  rounds <- if (n < row$start) as.integer64(0) else (n - row$start) %/% row$period
  place <- row$offset + (n - rounds * row$period - row$first)
  as.integer64(file[["terms/grundy"]][as.numeric(place) + 1]) + rounds * row$saltus
}

main <- function(arguments) {
  if (!length(arguments) %in% 1:3) stop("usage: read_results.R FILE.h5 [FAMILY [N]]")
  file <- open_results(arguments[1])
  on.exit(file$close_all())
  if (length(arguments) == 1) return(print(lapply(read_tables(file), head)))
  n <- if (length(arguments) == 3) arguments[3] else "1000000000000000000"
  writeLines(as.character(term(file, arguments[2], n)))
}

if (sys.nframe() == 0) main(commandArgs(trailingOnly = TRUE))
