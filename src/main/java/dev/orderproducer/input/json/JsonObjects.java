package dev.orderproducer.input.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.Bytes;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.Place;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The objects in a JSON file: one a line, one after another, or in one top-level array. */
public final class JsonObjects {
  private static final int MAX_DEPTH = 1000;

  /** The longest order, in base64. */
  private static final int MAX_STRING_CHARS = Order.MAX_BYTES / 3 * 4 + 4;

  static final JsonFactory PARSERS =
      new JsonFactoryBuilder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxStringLength(MAX_STRING_CHARS)
                  .maxNumberLength(Order.MAX_BYTES)
                  .build())
          .build();

  /** Makes an order of the object that the parser has just entered, and reads to its end. */
  interface Reading {
    void read(JsonObjects json, Place place, OrderSink sink) throws IOException, BadOrderException;
  }

  private final TextFile file;
  private final RecordingInputStream bytes;
  private final JsonParser parser;
  private long objectLine;
  private long markedLine;

  private JsonObjects(TextFile file, RecordingInputStream bytes, JsonParser parser) {
    this.file = file;
    this.bytes = bytes;
    this.parser = parser;
  }

  public static void read(TextFile file, OrderSink sink, Reading reading) throws IOException {
    try (RecordingInputStream bytes = new RecordingInputStream(file.open());
        JsonParser parser = PARSERS.createParser(bytes)) {
      JsonObjects json = new JsonObjects(file, bytes, parser);
      try {
        json.all(sink, reading);
      } catch (JsonProcessingException e) {
        throw json.explain(e);
      }
    }
  }

  private void all(OrderSink sink, Reading reading) throws IOException {
    if (parser.nextToken() != JsonToken.START_ARRAY) {
      for (; parser.currentToken() != null; parser.nextToken()) {
        one(sink, reading, 0);
      }
      return;
    }
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      one(sink, reading, 1);
    }
    if (parser.nextToken() != null) {
      throw new BadInputException(
          line(), "more follows the top-level array; put all orders in one array, or none");
    }
  }

  private void one(OrderSink sink, Reading reading, int depth) throws IOException {
    objectLine = line();
    Place place = file.at(objectLine);
    try {
      if (parser.currentToken() != JsonToken.START_OBJECT) {
        throw new BadOrderException(
            "an order must be a JSON object; to send other text, give --format lines");
      }
      reading.read(this, place, sink);
    } catch (BadOrderException e) {
      bytes.forget();
      while (parser.getParsingContext().getNestingDepth() > depth) {
        parser.nextToken();
      }
      sink.problem(place, String.valueOf(e.getMessage()));
    }
    objectLine = 0;
  }

  JsonParser parser() {
    return parser;
  }

  /** Moves to the value of the object's next field, and returns its name, or null at the end. */
  @Nullable String nextField() throws IOException {
    return nextField(parser);
  }

  static @Nullable String nextField(JsonParser parser) throws IOException {
    if (parser.nextToken() != JsonToken.FIELD_NAME) {
      return null;
    }
    String name = parser.currentName();
    parser.nextToken();
    return name;
  }

  /** Notes the start of the object or array that the parser has just entered. */
  void mark() {
    JsonLocation after = parser.currentLocation();
    markedLine = after.getLineNr();
    bytes.keepFrom(after.getByteOffset() - 1, markedLine);
  }

  /** The text from the mark to the end of the object or array that the parser has just left. */
  byte[] marked() {
    JsonLocation after = parser.currentLocation();
    byte[] text = bytes.keptUpTo(after.getByteOffset());
    return after.getLineNr() == markedLine ? text : withoutSpace(text);
  }

  /**
   * Writing the tokens anew would respell escapes, and so make a pretty file differ from a plain
   * one.
   */
  private static byte[] withoutSpace(byte[] valid) {
    int length = 0;
    boolean inString = false;
    boolean escaped = false;
    for (byte b : valid) {
      if (inString || b > ' ') {
        valid[length++] = b;
      }
      inString ^= b == '"' && !escaped;
      escaped = b == '\\' && !escaped;
    }
    return Arrays.copyOf(valid, length);
  }

  /** The current string, number or boolean, as spelled, in UTF-8. */
  byte[] scalar() throws IOException, BadOrderException {
    return utf8(parser.getText());
  }

  /** An escape can spell half of a surrogate pair, which Java would turn into a question mark. */
  static byte[] utf8(String text) throws BadOrderException {
    byte[] bytes = text.getBytes(UTF_8);
    if (Bytes.indexOf(bytes, (byte) '?', 0, bytes.length) >= 0
        && !new String(bytes, UTF_8).equals(text)) {
      throw new BadOrderException(
          "a string holds half of a surrogate pair, which is not text; mend the \\u escape");
    }
    return bytes;
  }

  private long line() {
    return parser.currentLocation().getLineNr();
  }

  private String limitPassed(String message) {
    if (parser.getParsingContext().getNestingDepth() >= MAX_DEPTH) {
      return "the JSON nests deeper than the limit of 1,000; flatten it";
    }
    return message.startsWith("Name")
        ? "a field's name is longer than the limit of 50,000 bytes; shorten it"
        : Order.TOO_LARGE + "; shorten it";
  }

  private BadInputException explain(JsonProcessingException e) {
    long start = objectLine == 0 ? line() : objectLine;
    String message = e.getOriginalMessage();
    if (e instanceof StreamConstraintsException) {
      return new BadInputException(start, limitPassed(message));
    }
    if (bytes.ended()) {
      return new BadInputException(
          start, "the file ends in the middle of the JSON; export it again");
    }
    // Jackson's advice is about its own features and sources, which users cannot act on.
    String cause =
        message.replaceFirst(
            "(?s)(:? \\(?(enable|consider enabling|not recognized as one since) |\\s*\\(for \\w+"
                + " starting at).*",
            "");
    String where = line() == start ? "" : " on line " + line();
    return new BadInputException(
        start, "not valid JSON" + where + " (" + cause + "); mend it or export it again");
  }
}
