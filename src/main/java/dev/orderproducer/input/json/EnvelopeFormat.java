package dev.orderproducer.input.json;

import dev.orderproducer.input.options.ReadOptions;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Row;
import dev.orderproducer.run.Quoted;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One order a JSON object that describes a record. It reads what {@link OrderPrinter} writes, which
 * users have stored, and what {@code kcat -J} writes.
 */
public final class EnvelopeFormat implements JsonObjects.Reading {
  /** Each field's name, and what it gives; an envelope may give each thing once. */
  private static final Map<String, String> FIELDS =
      Map.ofEntries(
          Map.entry("topic", "topic"),
          Map.entry("key", "key"),
          Map.entry("key_base64", "key"),
          Map.entry("value", "value"),
          Map.entry("value_base64", "value"),
          Map.entry("payload", "value"),
          Map.entry("key_decoded", "key_decoded"),
          Map.entry("value_decoded", "value_decoded"),
          Map.entry("headers", "headers"),
          Map.entry("partition", "partition"),
          Map.entry("timestamp", "timestamp"),
          Map.entry("ts", "timestamp"),
          Map.entry("offset", "offset"),
          Map.entry("tstype", "tstype"),
          Map.entry("broker", "broker"));

  private final ReadOptions options;
  private final OrderSink sink;
  private final Set<ReadOptions.Preserved> leftOut = EnumSet.noneOf(ReadOptions.Preserved.class);

  public EnvelopeFormat(ReadOptions options, OrderSink sink) {
    this.options = options;
    this.sink = sink;
  }

  static boolean isDump(List<String> fieldNames) {
    return FIELDS.keySet().containsAll(fieldNames)
        && fieldNames.containsAll(List.of("topic", "partition", "offset"));
  }

  @Override
  public void read(JsonObjects json, Place place, OrderSink sink)
      throws IOException, BadOrderException {
    EnvelopeValues values = new EnvelopeValues(json);
    Set<String> given = new HashSet<>();
    String topic = null;
    byte[] key = null;
    byte[] value = null;
    List<Header> headers = List.of();
    Long partition = null;
    Long timestamp = null;
    boolean keyIsBytes = false;
    boolean valueIsBytes = false;
    for (String name; (name = json.nextField()) != null; ) {
      keyIsBytes |= name.equals("key_base64");
      valueIsBytes |= name.equals("value_base64");
      switch (meaning(name, given)) {
        case "topic" -> topic = values.string(name);
        case "key" -> key = values.bytes(name);
        case "value" -> value = values.bytes(name);
        case "headers" -> headers = values.headers();
        case "partition" -> partition = values.number(name, Integer.MAX_VALUE);
        case "timestamp" -> timestamp = values.number(name, Long.MAX_VALUE);
        default -> json.parser().skipChildren();
      }
    }
    if (given.contains("offset") && options.topic() == null) {
      throw new BadInputException(
          place.line(),
          "this is a dump of a topic; say with --topic where to restore it, so that its source is"
              + " not doubled by mistake");
    }
    if (!given.contains("value")) {
      throw new BadOrderException(
          "the envelope has no value; add one, or \"value\": null for a tombstone");
    }
    partition = ifPreserved(ReadOptions.Preserved.PARTITION, partition);
    Order order =
        new Order(
            options.topic() == null && topic != null ? topic : options.topicOrDefault(),
            key,
            value,
            headers,
            partition == null ? null : partition.intValue(),
            ifPreserved(ReadOptions.Preserved.TIMESTAMP, timestamp));
    sink.order(order, new JsonRow(place, Row.Notation.TEXT, keyIsBytes, valueIsBytes));
  }

  private static String meaning(String name, Set<String> given) throws BadOrderException {
    String meaning = FIELDS.get(name);
    if (meaning == null) {
      throw new BadOrderException(
          "an envelope has no field "
              + Quoted.list(List.of(name))
              + "; use topic, key, value, headers, partition and timestamp, or give --format json");
    }
    if (!given.add(meaning)) {
      throw new BadOrderException("the envelope gives its " + meaning + " twice; remove one");
    }
    return meaning;
  }

  private @Nullable Long ifPreserved(ReadOptions.Preserved field, @Nullable Long number) {
    if (number == null || options.preserve().contains(field)) {
      return number;
    }
    if (leftOut.add(field)) {
      String name = field.name().toLowerCase(Locale.ROOT);
      sink.note("The envelopes' " + name + "s are left out; --preserve " + name + " keeps them.");
    }
    return null;
  }
}
