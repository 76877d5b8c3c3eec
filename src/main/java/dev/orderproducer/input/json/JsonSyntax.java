package dev.orderproducer.input.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.orderproducer.order.Order;

/** Jackson's complaints, in the user's terms. */
final class JsonSyntax {
  static final int MAX_DEPTH = 1000;

  private JsonSyntax() {}

  static String limitPassed(StreamConstraintsException e, int depth) {
    if (depth >= MAX_DEPTH) {
      return "the JSON nests deeper than the limit of 1,000; flatten it";
    }
    // Jackson has one type for all of its limits.
    return e.getOriginalMessage().startsWith("Name")
        ? "a field's name is longer than the limit of 50,000 bytes; shorten it"
        : Order.TOO_LARGE + "; shorten it";
  }

  /** Takes the line of the fault, or 0 if it is the one that the message stands under. */
  static String invalid(JsonProcessingException e, long line) {
    // Jackson's advice is about its own features and sources, which users cannot act on.
    String cause =
        e.getOriginalMessage()
            .replaceFirst(
                "(?s)(:? \\(?(enable|consider enabling|not recognized as one since) |\\s*\\(for"
                    + " \\w+ starting at).*",
                "");
    return "not valid JSON"
        + (line == 0 ? "" : " on line " + line)
        + " ("
        + cause
        + "); mend it or export it again";
  }
}
