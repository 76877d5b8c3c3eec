package dev.orderproducer.schema;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.order.NumberWatch;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import dev.orderproducer.problem.Problem;
import dev.orderproducer.schema.convert.ColumnKind;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.Numbers;
import dev.orderproducer.wording.Quoted;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds numbers whose point is in doubt. By itself 1.500 is one and a half, but in an input that
 * also has 19,90, its point may as well group digits.
 */
final class DecimalMarks implements NumberWatch {
  /** Matches a cell whose spelling shows that a point would group digits, unlike 1,234.50. */
  private static final Pattern POINTS_WOULD_GROUP =
      Pattern.compile(
          """
          (\\D*:)? \\D{0,6}+                                 # A label or a currency may come first.
          ( \\d[\\d.'’\\h]*+ , (\\d++([eE][+-]?\\d++)? | -)  # 19,90 or 1.234,5 or 1,5E+03 or 19,-
          | \\d{1,3} \\.\\d{3} \\.\\d{3} [\\d.]*+            # 1.234.567
          ) \\D{0,6}+
          """,
          Pattern.COMMENTS);

  /** In a column of unknown kind, 1,200 or 3,4 says too little, so only these of them count. */
  private static final Pattern AMOUNT =
      Pattern.compile(
          """
            [^,]*+ , (\\d\\d | -) \\D*+                   # 19,90 or 19,-
          | \\D*+ (0 | \\d[\\d.]{3,}+) , \\d{1,3} \\D*+   # 0,125 or 1.750,000
          """,
          Pattern.COMMENTS);

  /** A word before the number, unlike a currency such as EUR or R$. */
  private static final Pattern LABEL = Pattern.compile("\\D*\\p{Ll}");

  private record Doubt(Place place, String number) {}

  // Each of these maps has the first such cell of each column.
  private final Map<String, String> commaCells = new LinkedHashMap<>();
  private final Map<String, String> amountCells = new LinkedHashMap<>();
  private final Map<String, String> unlabelledAmountCells = new LinkedHashMap<>();
  private final Map<String, Doubt> pointCells = new LinkedHashMap<>();

  /** It is null until a value is converted, and without one no number is in doubt. */
  private @Nullable FieldType valueType;

  private @Nullable String convertedComma;
  private @Nullable String pointOfLastOrder;
  private @Nullable Doubt toSend;

  @Override
  public void see(List<String> fields, List<String> cells, Supplier<Place> place) {
    for (int i = 0; i < cells.size(); i++) {
      String field = i < fields.size() ? fields.get(i) : "";
      String cell = cells.get(i).strip();
      int point = cell.indexOf('.');
      if (cell.indexOf(',') >= 0 || (point >= 0 && point != cell.lastIndexOf('.'))) {
        noteIfPointsWouldGroup(field, cell);
      } else if (Numbers.mayBeOneGroup(cell) && !pointCells.containsKey(field)) {
        pointCells.put(field, new Doubt(place.get(), cell));
      }
    }
  }

  private void noteIfPointsWouldGroup(String field, String cell) {
    if (!unlabelledAmountCells.containsKey(field) && POINTS_WOULD_GROUP.matcher(cell).matches()) {
      commaCells.putIfAbsent(field, cell);
      if (AMOUNT.matcher(cell).matches()) {
        amountCells.putIfAbsent(field, cell);
        // Prices are often kept as strings, but so are texts such as "Lot 10,11".
        if (!LABEL.matcher(cell).lookingAt()) {
          unlabelledAmountCells.put(field, cell);
        }
      }
    }
  }

  /** Notes an order that is encoded. The serializer is null if it has converted no value. */
  void noteEncoded(@Nullable SchemaSerializer values) {
    pointOfLastOrder = null;
    if (values == null) {
      return;
    }
    valueType = values.type();
    for (String number : values.numbersWithMarks()) {
      if (number.contains(",")) {
        convertedComma = requireNonNullElse(convertedComma, number);
      } else {
        pointOfLastOrder = requireNonNullElse(pointOfLastOrder, number);
      }
    }
  }

  @Override
  public void willSend(Row row) {
    if (toSend == null && pointOfLastOrder != null) {
      toSend = new Doubt(row.place(), pointOfLastOrder);
    }
  }

  @Override
  public Optional<Problem> problem() {
    return Optional.ofNullable(toSend)
        .flatMap(
            doubt ->
                complain(
                    doubt,
                    "write %s if it does, or %s0 if it does not. Do the same for every such number, except in orders that were sent before"
                        .formatted(doubt.number().replace(".", ""), doubt.number())));
  }

  @Override
  public Optional<Problem> warning() {
    return firstIn(pointCells, ColumnKind.NUMBERS)
        .flatMap(
            doubt ->
                complain(
                    doubt,
                    "this run does not send the row, but if its order was sent before, it went out"
                        + " with a decimal point, so check it"));
  }

  private Optional<Problem> complain(Doubt doubt, String advice) {
    return Optional.ofNullable(convertedComma)
        .or(() -> firstIn(commaCells, ColumnKind.NUMBERS))
        .or(() -> firstIn(amountCells, ColumnKind.UNKNOWN))
        .or(() -> firstIn(unlabelledAmountCells, ColumnKind.NO_NUMBERS))
        .map(
            comma ->
                "the input has %s, so the point in %s may group digits"
                    .formatted(Quoted.of(comma), Quoted.of(doubt.number())))
        .map(cause -> new Problem(doubt.place(), new Complaint(cause, advice)));
  }

  private <T> Optional<T> firstIn(Map<String, T> byColumn, ColumnKind kind) {
    FieldType type = valueType;
    return byColumn.entrySet().stream()
        .filter(column -> type != null && ColumnKind.of(type, column.getKey()) == kind)
        .map(Map.Entry::getValue)
        .findFirst();
  }
}
