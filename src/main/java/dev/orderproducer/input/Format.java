package dev.orderproducer.input;

import dev.orderproducer.lifecycle.RefusalException;
import java.io.File;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The ways in which a file can hold orders. */
public enum Format {
  LINES,
  CSV,
  JSON,
  ENVELOPE;

  private static final String GZIP = ".gz";

  /** What a rotation puts after a file's extension: a number or a date. */
  private static final Pattern ROTATED =
      Pattern.compile("(?i)(\\.(?:[ct]sv|jsonl?|ndjson|txt))[-._]\\d[-\\d_T]*$");

  /** The format that a file's extension stands for. */
  static Format of(String name) {
    return switch (extension(name)) {
      case "csv", "tsv" -> CSV;
      case "json", "jsonl", "ndjson" -> JSON;
      case "txt", "" -> LINES;
      default ->
          throw new RefusalException(
              name
                  + ": cannot tell the format from the extension; give --format lines, csv, json or"
                  + " envelope, or in a feed that began without --format, rename the file");
    };
  }

  static void refuseWorkbook(String name) {
    if (Set.of("xlsx", "xlsm", "xlsb", "xls", "ods", "numbers").contains(extension(name))) {
      throw new RefusalException(name + ": this is a workbook; save the sheet as CSV");
    }
  }

  public static boolean isGzip(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(GZIP);
  }

  /**
   * Returns the extension in lower case, without any {@code .gz} or number that a rotation has
   * added.
   */
  public static String extension(String name) {
    int start = Math.max(name.lastIndexOf('/'), name.lastIndexOf(File.separatorChar)) + 1;
    String file = name.substring(start, name.length() - (isGzip(name) ? GZIP.length() : 0));
    file = ROTATED.matcher(file).replaceFirst("$1");
    int dot = file.lastIndexOf('.');
    return dot <= 0 ? "" : file.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
