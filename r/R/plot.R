# Graphviz lays a picture out, as for the command line, and R replays its strokes on any device.

plot.sepset_graph <- function(x, ..., layout_from = NULL, main = NULL) {
  drawing <- core("plot", list(x, destination(NULL, "svg", layout_from)), list(...))
  box <- as.double(strsplit(drawing$bb, ",")[[1]]) + c(-4, -4, 4, 4)
  before <- graphics::par(mar = c(0.2, 0.2, if (is.null(main)) 0.2 else 2.5, 0.2))
  on.exit(graphics::par(before))
  graphics::plot.new()
  # Inches of the device for an inch of the picture, which is 72 of its units.
  largest_scale <- 1.5
  scale <- min(graphics::par("pin") * 72 / (box[3:4] - box[1:2]), largest_scale)
  half <- graphics::par("pin") * 72 / scale / 2
  graphics::plot.window(
    mean(box[c(1, 3)]) + c(-1, 1) * half[1], mean(box[c(2, 4)]) + c(-1, 1) * half[2],
    xaxs = "i", yaxs = "i"
  )
  graphics::title(main = main)
  parts <- c("_draw_", "_hdraw_", "_tdraw_", "_ldraw_")
  is_box <- seq_len(NROW(drawing$objects)) <= drawing[["_subgraph_cnt"]]
  for (items in list(drawing$objects[is_box, ], drawing$edges, drawing$objects[!is_box, ])) {
    for (strokes in unlist(items[intersect(parts, names(items))], recursive = FALSE)) {
      replay(strokes, scale)
    }
  }
  replay(drawing[["_ldraw_"]], scale)
  invisible(x)
}

plot.sepset_result <- function(x, ...) {
  plot(x$graph, ...)
  invisible(x)
}

# An answer that has a picture keeps its question, so that the picture is made only for plot().
drawn_answer <- function(name, graphs, options, output, layout_from) {
  graphs <- lapply(graphs, as_graph)
  to <- destination(maybe_path(output), layout_from = layout_from)
  answer <- core(name, c(graphs, list(to)), options)
  attr(answer, "question") <- list(name = name, graphs = graphs, options = options)
  answer
}

plot.sepset_answer <- function(x, ...) {
  asked <- attr(x, "question")
  if (is.null(asked)) fail("only the answers of adjust() and compare() have a picture")
  inputs <- c(asked$graphs, list(destination(NULL)))
  plot(suppressWarnings(core(paste0(asked$name, "_picture"), inputs, asked$options)), ...)
  invisible(x)
}

# `strokes` is a data frame of Graphviz's xdot operations.
replay <- function(strokes, scale) {
  pen <- list(col = "black", fill = NA, lty = "solid", width = 1, size = 14, font = 1)
  for (i in seq_len(NROW(strokes))) {
    stroke <- lapply(strokes, `[[`, i)
    pen <- changed_pen(pen, stroke)
    lwd <- pen$width * scale * 96 / 72
    if (stroke$op == "T") {
      write_label(stroke, pen, scale)
    } else if (stroke$op %in% c("b", "L")) {
      graphics::lines(outline(stroke), col = pen$col, lty = pen$lty, lwd = lwd)
    } else if (stroke$op %in% c("e", "E", "p", "P", "B")) {
      fill <- if (stroke$op %in% c("e", "p")) NA else pen$fill
      graphics::polygon(outline(stroke), col = fill, border = pen$col, lty = pen$lty, lwd = lwd)
    }
  }
}

changed_pen <- function(pen, stroke) {
  switch(stroke$op,
    c = pen$col <- stroke$color,
    C = pen$fill <- stroke$color,
    `F` = pen[c("size", "font")] <- list(stroke$size, 1 + grepl("bold", tolower(stroke$face))),
    t = pen$font <- 1 + stroke$fontchar %% 4,
    S = if (startsWith(stroke$style, "setlinewidth")) {
      pen$width <- as.double(gsub("[^0-9.]", "", stroke$style))
    } else if (stroke$style %in% c("solid", "dashed", "dotted")) {
      pen$lty <- stroke$style
    }
  )
  pen
}

# The points of an ellipse, a polygon or a chain of cubic Bezier curves.
outline <- function(stroke) {
  if (stroke$op %in% c("e", "E")) {
    angle <- seq(0, 2 * pi, length.out = 61)
    at <- stroke$rect
    return(cbind(at[1] + at[3] * cos(angle), at[2] + at[4] * sin(angle)))
  }
  points <- do.call(rbind, stroke$points)
  if (!stroke$op %in% c("b", "B")) return(points)
  weights <- outer(seq(0, 1, length.out = 17), 0:3, function(along, k) stats::dbinom(k, 3, along))
  do.call(rbind, lapply(seq(1, nrow(points) - 3, 3), function(i) weights %*% points[i + 0:3, ]))
}

write_label <- function(stroke, pen, scale) {
  cex <- pen$size * scale / graphics::par("ps") / graphics::par("cex")
  text <- stroke$text
  # These devices lack arrows and dashes.
  if (names(grDevices::dev.cur()) %in% c("pdf", "postscript")) {
    symbols <- c("\u2192", "\u2190", "\u2194", "\u2014", "\u2212", "\u2026")
    plain <- c("->", "<-", "<->", "--", "-", "...")
    for (i in seq_along(plain)) text <- gsub(symbols[i], plain[i], text, fixed = TRUE)
  }
  graphics::text(
    stroke$pt[1], stroke$pt[2], text,
    adj = c(c(l = 0, c = 0.5, r = 1)[[stroke$align]], 0), cex = cex, col = pen$col, font = pen$font
  )
}

# In a document, a graph is its picture, or its text where there is no Graphviz.
knit_graph <- function(x, ...) {
  tryCatch(plot(x), sepset_error = function(error) {
    print(as_graph(x))
    message(conditionMessage(error))
  })
  invisible(x)
}

knit_result <- function(x, ...) {
  cat(x$summary)
  knit_graph(x)
}
