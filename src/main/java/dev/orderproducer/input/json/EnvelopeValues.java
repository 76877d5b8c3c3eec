package dev.orderproducer.input.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.orderproducer.json.Json;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.wording.Quoted;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the values of an envelope's fields. Each method starts with the parser on the value. */
final class EnvelopeValues {
  /** What a header is taken to cost beside its bytes, so that their number is limited too. */
  private static final int HEADER_BYTES = 16;

  static final String DUMP_AGAIN = "dump the topic again with `order-producer consume -o json`";

  private static final String BASE64 = "([\\w+/]{4})*+([\\w+/]{3}=|[\\w+/]{2}==)?";

  private static final Pattern OFFSET = Pattern.compile("\\d{1,18}");

  private static final int LONG_CHARS = 19;

  private final JsonObjects json;
  private final JsonParser parser;

  EnvelopeValues(JsonObjects json) {
    this.json = json;
    this.parser = json.parser();
  }

  @Nullable String string(String name) throws IOException, BadOrderException {
    return switch (parser.currentToken()) {
      case VALUE_NULL -> null;
      case VALUE_STRING -> Json.wellFormed(parser.getText(), BadOrderException::new);
      default -> throw new BadOrderException("'" + name + "' must be a string", "quote it");
    };
  }

  /** Null also for -1, which is Kafka's way to say that there is none. */
  @Nullable Long number(String name, long max) throws IOException, BadOrderException {
    boolean isNull = parser.currentToken() == JsonToken.VALUE_NULL;
    if (isNull || isLong()) {
      long number = isNull ? -1 : parser.getLongValue();
      if (number >= -1 && number <= max) {
        return number < 0 ? null : number;
      }
    }
    throw new BadOrderException(
        "'" + name + "' must be a whole number from 0 to " + max, "mend or remove it");
  }

  private boolean isLong() throws IOException {
    return parser.currentToken() == JsonToken.VALUE_NUMBER_INT
        && parser.getTextLength() <= LONG_CHARS
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
  }

  /** An offset only marks a dump, so any value is taken, and 0 stands for one that is no offset. */
  long offset() throws IOException {
    if (isLong()) {
      return Math.max(0, parser.getLongValue());
    }
    String text = parser.getText();
    parser.skipChildren();
    return OFFSET.matcher(text).matches() ? Long.parseLong(text) : 0;
  }

  /** Milliseconds since 1970, or RFC 3339. */
  @Nullable Long timestamp(String name, boolean mustBeExact) throws IOException, BadOrderException {
    if (parser.currentToken() != JsonToken.VALUE_STRING) {
      return number(name, Long.MAX_VALUE);
    }
    try {
      Instant instant = OffsetDateTime.parse(parser.getText()).toInstant();
      if (mustBeExact
          && (instant.isBefore(Instant.EPOCH)
              || !instant.equals(instant.truncatedTo(ChronoUnit.MILLIS)))) {
        throw new BadOrderException(
            "'" + name + "' is before 1970 or finer than a millisecond, which Kafka cannot keep",
            Advice.of("mend it").joined(" or ", Advice.flag("--preserve", "do not --preserve it")));
      }
      return instant.toEpochMilli();
    } catch (DateTimeException | ArithmeticException e) {
      throw new BadOrderException(
          "'"
              + name
              + "' must be a whole number of milliseconds, or a time with a zone such as"
              + " 2026-12-31T09:30:00Z",
          "mend or remove it");
    }
  }

  byte @Nullable [] bytes(String name) throws IOException, BadOrderException {
    if (!name.endsWith("_base64")) {
      return text();
    }
    String encoded = string(name);
    try {
      return encoded == null ? null : Base64.getDecoder().decode(encoded);
    } catch (IllegalArgumentException e) {
      throw new BadOrderException("'" + name + "' is not base64", "encode it again, on one line");
    }
  }

  /** A string's content, or the JSON text of anything else but null. */
  private byte @Nullable [] text() throws IOException, BadOrderException {
    if (parser.currentToken().isStructStart()) {
      json.mark();
      parser.skipChildren();
      return json.marked();
    }
    return parser.currentToken() == JsonToken.VALUE_NULL ? null : json.scalar();
  }

  List<Header> headers() throws IOException, BadOrderException {
    JsonToken start = parser.currentToken();
    if (start == JsonToken.VALUE_NULL) {
      return List.of();
    }
    if (!start.isStructStart()) {
      throw badHeaders();
    }
    List<Header> headers = new ArrayList<>();
    long size = 0;
    for (Header header;
        (header = start == JsonToken.START_OBJECT ? nextNamed() : nextListed()) != null; ) {
      headers.add(header);
      size += Math.max(HEADER_BYTES, header.size());
      if (size > Order.MAX_BYTES) {
        throw new BadOrderException(Order.TOO_LARGE, "shorten its headers");
      }
    }
    return headers;
  }

  private @Nullable Header nextNamed() throws IOException, BadOrderException {
    String name = json.nextField();
    return name == null ? null : new Header(new String(JsonObjects.utf8(name), UTF_8), text());
  }

  private @Nullable Header nextListed() throws IOException, BadOrderException {
    return switch (parser.nextToken()) {
      case END_ARRAY -> null;
      case START_OBJECT -> described();
      case VALUE_STRING -> flat();
      default -> throw badHeaders();
    };
  }

  private Header described() throws IOException, BadOrderException {
    String key = null;
    byte[] value = null;
    boolean hasValue = false;
    boolean capitalised = false;
    for (String typed; (typed = json.nextField()) != null; ) {
      capitalised |= typed.equals("Key");
      String name = typed.toLowerCase(Locale.ROOT);
      if (name.equals("key") && key == null) {
        key = string(name);
      } else if ((name.equals("value") || name.equals("value_base64")) && !hasValue) {
        value = bytes(name);
        hasValue = true;
      } else {
        throw badHeaders();
      }
    }
    if (key == null || !hasValue) {
      throw badHeaders();
    }
    if (capitalised
        && key.matches(BASE64)
        && (value == null || new String(value, UTF_8).matches(BASE64))) {
      throw new BadOrderException(
          "the header " + Quoted.of(key) + " may be text, or base64 as kaf writes headers",
          DUMP_AGAIN);
    }
    return new Header(key, value);
  }

  /** kcat lists names and values in turn. */
  private Header flat() throws IOException, BadOrderException {
    String name = new String(json.scalar(), UTF_8);
    if (!parser.nextToken().isScalarValue()) {
      throw badHeaders();
    }
    return new Header(name, text());
  }

  private static BadOrderException badHeaders() {
    return new BadOrderException(
        "the headers are malformed", "give an object, or a list of {\"key\": ..., \"value\": ...}");
  }
}
