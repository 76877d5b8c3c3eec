package dev.orderproducer.input;

import java.util.List;
import java.util.Map;

/** The options of a run that gives no flag for CSV. */
final class NoCsvFlags {
  static final Shaping SHAPING = new Shaping(Map.of(), Map.of(), null, null);
  static final CsvOptions OPTIONS =
      new CsvOptions(null, null, 0, List.of(), FooterOptions.NONE, null, SHAPING);

  private NoCsvFlags() {}
}
