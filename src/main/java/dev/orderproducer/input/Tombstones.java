package dev.orderproducer.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import dev.orderproducer.wording.Quoted;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code --tombstones}: turns each order of one file into the deletion of its key. */
record Tombstones(OrderSink sink, boolean keyHasSeveralFields) implements OrderSink {
  private static final Pattern OUTER_SPACE =
      Pattern.compile("^[\\s\\p{Z}\\uFEFF]|[\\s\\p{Z}\\uFEFF]\\z");

  @Override
  public void order(Order order, Row row) {
    // A line without a separator is a key and nothing else.
    byte[] key = requireNonNull(order.key() != null ? order.key() : order.value());
    Optional<String> padded = fieldsOf(key).filter(OUTER_SPACE.asPredicate()).findFirst();
    if (padded.isPresent()) {
      sink.badOrder(
          row,
          new Complaint(
              "the key "
                  + Quoted.of(padded.get())
                  + " has outer white space, so its tombstone would miss",
              Advice.of("take that off"),
              "padded key"));
    } else if (order.key() == null && key[0] == '"') {
      sink.problem(
          row.place(),
          new Complaint(
              "this key is in quotes, so its tombstone would miss",
              Advice.flag(
                  "--format",
                  "csv",
                  "read the list as a table with --format csv and --key-field, and add --columns if"
                      + " it has no header")));
    } else {
      sink.order(new Order(order.topic(), key, null), row);
    }
  }

  private Stream<String> fieldsOf(byte[] key) {
    try {
      return keyHasSeveralFields && Json.parse(key) instanceof JsonObject fields
          ? fields.texts().values().stream()
          : Stream.of(new String(key, UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void problem(Place place, Complaint what) {
    sink.problem(place, what);
  }

  @Override
  public void badOrder(Row row, Complaint what) {
    sink.badOrder(row, what);
  }

  @Override
  public boolean problemUnlessCommitted(Place place, Complaint what) {
    return sink.problemUnlessCommitted(place, what);
  }

  @Override
  public void stopped(Place place, Complaint what) {
    sink.stopped(place, what);
  }

  @Override
  public boolean isSlow() {
    return sink.isSlow();
  }

  @Override
  public void note(String note) {
    sink.note(note);
  }
}
