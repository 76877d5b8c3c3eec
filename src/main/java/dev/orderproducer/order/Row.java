package dev.orderproducer.order;

import dev.orderproducer.json.JsonObject;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What an order was made from.
 *
 * @param text as it was written, without its line end; ask before the source goes on
 * @param cells a table's, under their column names
 * @param asBytes the parts that the input gave as bytes, which no schema applies to
 * @param fingerprints of the parts that a dump has decoded; empty text where it names no schema
 */
public record Row(
    Place place,
    Supplier<String> text,
    Notation notation,
    @Nullable JsonObject cells,
    Set<WireFormat.Part> asBytes,
    Map<WireFormat.Part, String> fingerprints) {
  /** How the input spells its values, which decides what a schema may make of them. */
  public enum Notation {
    /** A line, an argument or an envelope's field. */
    TEXT,
    JSON,
    CELLS,
    /** Where cells are split at semicolons, a point often groups digits. */
    SEMICOLON_CELLS
  }

  public static Row ofText(Place place, Supplier<String> text) {
    return new Row(place, text, Notation.TEXT, null, Set.of(), Map.of());
  }
}
