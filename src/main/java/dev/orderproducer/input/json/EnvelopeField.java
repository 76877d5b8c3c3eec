package dev.orderproducer.input.json;

import static java.util.stream.Collectors.toMap;

import dev.orderproducer.order.WireFormat;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields that an envelope may have. Each has its constant's name, in any letter case. */
enum EnvelopeField {
  TOPIC,
  KEY,
  KEY_BASE64,
  VALUE,
  VALUE_BASE64,
  PAYLOAD,
  KEY_DECODED,
  VALUE_DECODED,
  KEY_SCHEMA,
  VALUE_SCHEMA,
  HEADERS,
  PARTITION,
  TIMESTAMP,
  TS,
  OFFSET,
  TSTYPE,
  BROKER;

  private static final Map<String, EnvelopeField> BY_NAME =
      Stream.of(values()).collect(toMap(EnvelopeField::toString, field -> field));

  private final String lowerCase = name().toLowerCase(Locale.ROOT);
  final WireFormat.Part part =
      name().startsWith("KEY") ? WireFormat.Part.KEY : WireFormat.Part.VALUE;

  static @Nullable EnvelopeField named(String typed) {
    EnvelopeField exact = BY_NAME.get(typed);
    return exact != null ? exact : BY_NAME.get(typed.toLowerCase(Locale.ROOT));
  }

  /** The usual field for what this one gives. An envelope may give each thing once. */
  EnvelopeField meaning() {
    if (this == VALUE_BASE64 || this == PAYLOAD) {
      return VALUE;
    }
    return this == KEY_BASE64 ? KEY : this == TS ? TIMESTAMP : this;
  }

  @Override
  public String toString() {
    return lowerCase;
  }
}
