package dev.orderproducer.input;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read CSV, with null for a flag that was not given.
 *
 * @param quote {@link #NO_QUOTE} where a quote is an ordinary character
 * @param columns the names, for a file without a header; else empty
 */
public record CsvOptions(
    @Nullable Character delimiter,
    @Nullable Character quote,
    int skipLines,
    List<String> columns,
    FooterOptions footer,
    @Nullable Boolean trim,
    Shaping shaping) {
  /** The second half of a surrogate pair, with which no cell can start. */
  public static final char NO_QUOTE = '\uDFFF';
}
