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

  default Notation notation() {
    return Notation.TEXT;
  }

  /** A table's cells under their column names. */
  default @Nullable JsonObject cells() {
    return null;
  }

  /** Whether the input gave the key as bytes, which no schema applies to. */
  default boolean keyIsBytes() {
    return false;
  }

  default boolean valueIsBytes() {
    return false;
  }
}
