package dev.orderproducer.input.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.json.Json;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.DumpedFrom;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.report.OrderPrinter;
import dev.orderproducer.wording.Quoted;
import java.io.IOException;
import java.util.Base64;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One order a JSON object that describes a record. It reads what {@link OrderPrinter} writes, which
 * users have stored, and the dumps of kcat, kafkactl and kaf.
 */
public final class EnvelopeFormat implements JsonObjects.ObjectFormat {
  private static final Pattern FINGERPRINT = Pattern.compile("[0-9a-f]{32}");

  private final ReadOptions options;
  private final Notes notes;
  private Set<WireFormat.Part> asBytes = Set.of();
  private Map<WireFormat.Part, String> fingerprints = Map.of();
  private final Set<ReadOptions.Preserved> leftOut = EnumSet.noneOf(ReadOptions.Preserved.class);

  private @Nullable DumpedFrom dumpedFrom;

  public EnvelopeFormat(ReadOptions options, Notes notes) {
    this.options = options;
    this.notes = notes;
  }

  /** It has a null for each name that is no field of an envelope. */
  private static List<@Nullable EnvelopeField> meanings(List<String> fieldNames) {
    return fieldNames.stream()
        .map(EnvelopeField::named)
        .map(field -> field == null ? null : field.meaning())
        .toList();
  }

  static boolean isDump(List<String> fieldNames) {
    List<@Nullable EnvelopeField> given = meanings(fieldNames);
    return given.containsAll(List.of(EnvelopeField.PARTITION, EnvelopeField.OFFSET))
        && (!given.contains(null)
            || given.containsAll(List.of(EnvelopeField.KEY, EnvelopeField.VALUE)));
  }

  static boolean couldBe(List<String> fieldNames) {
    return meanings(fieldNames).contains(EnvelopeField.VALUE)
        && !meanings(fieldNames).contains(null);
  }

  @Override
  public Row row(JsonRow object) {
    return new EnvelopeRow(object, asBytes, fingerprints, dumpedFrom);
  }

  @Override
  public Order order(JsonObjects json) throws IOException, BadOrderException {
    EnvelopeValues values = new EnvelopeValues(json);
    Set<EnvelopeField> given = EnumSet.noneOf(EnvelopeField.class);
    String topic = null;
    byte[] key = null;
    byte[] value = null;
    List<Header> headers = List.of();
    Long partition = null;
    Long timestamp = null;
    long offset = 0;
    boolean ours = true;
    boolean ofKafkactl = false;
    String keyField = "key";
    String valueField = "value";
    asBytes = EnumSet.noneOf(WireFormat.Part.class);
    fingerprints = new EnumMap<>(WireFormat.Part.class);
    for (String typed; (typed = json.nextField()) != null; ) {
      EnvelopeField field = newField(typed, given);
      String name = field.toString();
      if (field == EnvelopeField.KEY_BASE64 || field == EnvelopeField.VALUE_BASE64) {
        asBytes.add(field.part);
      }
      ours &= name.equals(typed) && field != EnvelopeField.PAYLOAD;
      ofKafkactl |= typed.equals("Offset");
      keyField = field == EnvelopeField.KEY ? typed : keyField;
      valueField = field == EnvelopeField.VALUE ? typed : valueField;
      switch (field) {
        case TOPIC -> topic = values.string(name);
        case KEY, KEY_BASE64 -> key = values.bytes(name);
        case VALUE, VALUE_BASE64, PAYLOAD -> value = values.bytes(name);
        case KEY_DECODED, VALUE_DECODED -> {
          fingerprints.putIfAbsent(field.part, "");
          json.parser().skipChildren();
        }
        case KEY_SCHEMA, VALUE_SCHEMA -> fingerprints.put(field.part, fingerprint(json, typed));
        case HEADERS -> headers = values.headers();
        case PARTITION -> partition = values.number(name, Integer.MAX_VALUE);
        case OFFSET -> offset = values.offset();
        case TIMESTAMP, TS ->
            timestamp =
                values.timestamp(
                    name, options.preserve().contains(ReadOptions.Preserved.TIMESTAMP));
        case TSTYPE, BROKER -> json.parser().skipChildren();
      }
    }
    if (given.contains(EnvelopeField.TSTYPE)
        && options.encoding() != null
        && !options.encoding().name().startsWith("UTF")) {
      throw new BadInputException(json.place().line(), TextFile.KCAT_CANNOT_DUMP_BINARY);
    }
    if (given.contains(EnvelopeField.OFFSET) && !ours && !given.contains(EnvelopeField.TSTYPE)) {
      refuseReplacedBytes(WireFormat.Part.KEY, key);
      refuseReplacedBytes(WireFormat.Part.VALUE, value);
    }
    if (ofKafkactl) {
      refuseUnmarkedBase64(WireFormat.Part.KEY, keyField, key, json);
      refuseUnmarkedBase64(WireFormat.Part.VALUE, valueField, value, json);
    }
    if (given.contains(EnvelopeField.OFFSET) && options.topic() == null) {
      throw new BadInputException(
          json.place().line(),
          "this is a dump of a topic",
          Advice.flag(
              "--topic",
              "say with --topic where to restore it, so that its source is not doubled by"
                  + " mistake"));
    }
    if (!given.contains(EnvelopeField.VALUE)) {
      throw new BadOrderException(
          "the envelope has no value", "add one, or \"value\": null for a tombstone");
    }
    dumpedFrom =
        partition == null || timestamp == null
            ? null
            : new DumpedFrom(
                requireNonNullElse(topic, ""), partition.intValue(), offset, timestamp);
    partition = ifPreserved(ReadOptions.Preserved.PARTITION, partition);
    return new Order(
        options.topic() == null && topic != null ? topic : options.topicOrDefault(),
        key,
        value,
        headers,
        partition == null ? null : partition.intValue(),
        ifPreserved(ReadOptions.Preserved.TIMESTAMP, timestamp));
  }

  /** Tools that dump everything as text put U+FFFD in place of each byte that is none. */
  private void refuseReplacedBytes(WireFormat.Part part, byte @Nullable [] bytes)
      throws BadOrderException {
    if (bytes != null && !asBytes.contains(part) && new String(bytes, UTF_8).contains("\uFFFD")) {
      throw new BadOrderException(
          "the " + part + " holds U+FFFD, which stands for bytes that the dump has lost",
          EnvelopeValues.DUMP_AGAIN);
    }
  }

  /**
   * kafkactl prints bytes that are no text as base64, and does not mark them. One such row puts the
   * others in doubt, so it refuses the whole dump.
   */
  private void refuseUnmarkedBase64(
      WireFormat.Part part, String field, byte @Nullable [] bytes, JsonObjects json)
      throws BadInputException {
    String text = bytes == null || asBytes.contains(part) ? "" : new String(bytes, UTF_8);
    if ((text.startsWith("AA") || text.endsWith("=")) && isBase64OfBinary(text)) {
      throw new BadInputException(
          json.place().line(),
          "the %s may be text, or bytes that kafkactl has printed as base64".formatted(part),
          Advice.of(
                  "if all %1$ss are bytes, run jq -c '.%1$s_base64 = .%2$s | del(.%2$s)', and if all are text, jq -c '.%1$s_base64 = (.%2$s | if . then @base64 else . end) | del(.%2$s)'"
                      .formatted(part, field))
              .joined(". Otherwise ", Advice.of(EnvelopeValues.DUMP_AGAIN)));
    }
  }

  private static boolean isBase64OfBinary(String text) {
    try {
      return text.length() % 4 == 0 && !Json.isText(Base64.getDecoder().decode(text));
    } catch (IllegalArgumentException notBase64) {
      return false;
    }
  }

  private static String fingerprint(JsonObjects json, String name)
      throws IOException, BadOrderException {
    String text = json.parser().getText();
    if (!FINGERPRINT.matcher(text).matches()) {
      throw holdsDecodedText(name);
    }
    return text;
  }

  private static BadOrderException holdsDecodedText(String name) {
    return new BadOrderException(
        Quoted.of(name) + " shows that the dump holds decoded text in place of the bytes",
        EnvelopeValues.DUMP_AGAIN);
  }

  private static EnvelopeField newField(String name, Set<EnvelopeField> given)
      throws BadOrderException {
    EnvelopeField field = EnvelopeField.named(name);
    if (field == null && name.matches("(?i)(key|value)_?schema.*")) {
      throw holdsDecodedText(name);
    }
    if (field == null) {
      throw new BadOrderException(
          "an envelope has no field " + Quoted.of(name) + ", so it cannot be restored",
          Advice.of("use topic, key, value, headers, partition and timestamp")
              .or(Advice.flag("--format", "if each whole object is an order, give --format json")));
    }
    if (!given.add(field.meaning())) {
      throw new BadOrderException(
          "the envelope gives its " + field.meaning() + " twice", "remove one");
    }
    return field;
  }

  private @Nullable Long ifPreserved(ReadOptions.Preserved field, @Nullable Long number) {
    if (number == null || options.preserve().contains(field)) {
      return number;
    }
    if (leftOut.add(field)) {
      String name = field.name().toLowerCase(Locale.ROOT);
      notes.note(
          "The envelopes' "
              + name
              + "s are left out, because the run has no --preserve "
              + name
              + ".");
    }
    return null;
  }
}
