package dev.orderproducer.order;

import dev.orderproducer.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** What an order was made from. It is valid only until the source goes on to the next. */
public interface Row {
  /** How the input spells its values, which decides what a schema may make of them. */
  enum Notation {
    /** A line, an argument or an envelope's field. */
    TEXT,
    JSON,
    CELLS,
    /** Where cells are split at semicolons, a point often groups digits. */
    SEMICOLON_CELLS
  }

  Place place();

  /** As it was written, without its line end. */
  String text();

  default Notation notation() {
    return Notation.TEXT;
  }

  /** A table's cells under their column names. */
  default @Nullable JsonObject cells() {
    return null;
  }

  /** Whether the input gave this part as bytes, which no schema applies to. */
  default boolean isBytes(WireFormat.Part part) {
    return false;
  }
}
