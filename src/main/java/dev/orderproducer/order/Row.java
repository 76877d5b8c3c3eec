package dev.orderproducer.order;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.problem.Place;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an order was made from. It does not change when the read goes on. */
public interface Row {
  /** How the input spells its values, which decides what a schema may make of them. */
  enum Notation {
    /** A line, an argument or an envelope's field. */
    TEXT,
    JSON,
    CELLS,
    /** Cells between semicolons, tabs or any other separator but a comma. */
    NON_COMMA_CELLS
  }

  Place place();

  /** The row as it was written, without its line end. Ask the rows in their sequence. */
  String text();

  /** About how much heap it holds beside its order. */
  default long heapBytes() {
    return 0;
  }

  default Notation notation() {
    return Notation.TEXT;
  }

  /** The cells of a table's row under their column names, and null for any other row. */
  default @Nullable JsonObject cells() {
    return null;
  }

  /** A row of a table that has every column, with one item in a list that rows are grouped into. */
  default @Nullable JsonObject columns() {
    return cells();
  }

  /** Where a table names its columns. */
  default Place headerPlace() {
    return place();
  }

  /** Only lines and cells can have them, since valid JSON spells them as escapes. */
  default boolean hasNulBytes() {
    return false;
  }

  default boolean headerHasNulBytes() {
    return false;
  }

  /** The parts that the input gave as bytes, which no schema applies to. */
  default Set<WireFormat.Part> asBytes() {
    return Set.of();
  }

  /** Each part that a dump has decoded has one. It is empty text where the dump names no schema. */
  default Map<WireFormat.Part, String> fingerprints() {
    return Map.of();
  }

  /** The text of the field that {@code --timestamp-field} names, which is empty for a null. */
  default String timestampText() throws BadOrderException {
    throw new IllegalStateException("Only CSV and JSON have fields");
  }

  /** Null unless it is an envelope with a partition and a timestamp. */
  default @Nullable DumpedFrom dumpedFrom() {
    return null;
  }

  /** A row that is no more than its text. */
  record Plain(Place place, String text) implements Row {}
}
