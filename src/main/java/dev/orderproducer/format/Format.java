package dev.orderproducer.format;

import dev.orderproducer.order.Refusal;
import java.util.Locale;

/** The ways in which a file can hold orders. */
public enum Format {
  LINES,
  CSV;

  /** The format that a file's extension stands for. */
  static Format of(String name) {
    String file = name.substring(name.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
    int dot = file.lastIndexOf('.');
    String extension = dot <= 0 ? "" : file.substring(dot + 1);
    return switch (extension) {
      case "csv" -> CSV;
      case "txt", "" -> LINES;
      default ->
          throw new Refusal(
              name
                  + ": cannot tell the format from ."
                  + extension
                  + "; give --format lines or csv");
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
