package dev.orderproducer.input.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.json.Json;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.NulBytes;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The objects in a JSON file: one a line, one after another, or in one top-level array. */
public final class JsonObjects {
  /** The longest order, in base64. */
  private static final int MAX_STRING_CHARS = Order.MAX_BYTES / 3 * 4 + 4;

  private static final int MAX_DEPTH = 1000;
  private static final String MEND_IT = "mend it or export it again";

  /** A line that goes on from those above it, or after which an inner object could follow. */
  private static final Pattern PIECE =
      Pattern.compile("(?s)[\\]},\":].*|[^{\\[]*[\\]}]|.*[{\\[]|[^\\[]*+\\[.*,");

  static final JsonFactory PARSERS =
      new JsonFactoryBuilder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxStringLength(MAX_STRING_CHARS)
                  .maxNumberLength(Order.MAX_BYTES)
                  .build())
          .build();

  /** What the objects of a file are. */
  public interface ObjectFormat {
    /** Makes an order of the object that the parser has just entered, and reads to its end. */
    Order order(JsonObjects json) throws IOException, BadOrderException;

    /** The row of the order that was made last. */
    Row row(JsonRow object);
  }

  private final TextFile file;
  private final RecordingInputStream bytes;
  private final OrderSink sink;
  private final ObjectFormat format;
  private JsonParser parser;

  /** Where in the file the current parser began. */
  private long parserOffset;

  private long parserLine = 1;

  /** The current object. Between objects, the end and its line are where the last one ended. */
  private long start;

  private long startLine = 1;
  private long end;
  private long endLine = 1;
  private long markedLine;
  private boolean oneALine = true;

  private JsonObjects(
      TextFile file, RecordingInputStream bytes, OrderSink sink, ObjectFormat format)
      throws IOException {
    this.file = file;
    this.bytes = bytes;
    this.sink = sink;
    this.format = format;
    this.parser = PARSERS.createParser(bytes);
  }

  public static void read(TextFile file, OrderSink sink, ObjectFormat format) throws IOException {
    try (RecordingInputStream bytes = new RecordingInputStream(file.open())) {
      JsonObjects json = new JsonObjects(file, bytes, sink, format);
      if (json.findStart() == '[') {
        json.inArray();
      } else {
        json.inSequence();
      }
    }
  }

  private void inArray() throws IOException {
    try {
      parser.nextToken();
      for (startLine = 0; parser.nextToken() != JsonToken.END_ARRAY; startLine = 0) {
        startLine = line();
        start = parserOffset + parser.currentTokenLocation().getByteOffset();
        bytes.keepFrom(start);
        handOn(object(1));
      }
      if (parser.nextToken() != null) {
        throw new BadInputException(
            line(), "more follows the top-level array", "put all orders in one array, or none");
      }
    } catch (JsonProcessingException e) {
      startLine = startLine == 0 ? line() : startLine;
      throw new BadInputException(startLine, explain(e));
    }
  }

  private void inSequence() throws IOException {
    for (int first; (first = findStart()) >= 0; ) {
      try {
        if (first != '{') {
          skipBrokenLine(
              new Complaint(
                  "an order must be a JSON object",
                  Advice.flag("--format", "if the file is no JSON, give its --format")));
          continue;
        }
        parser.nextToken();
        Result result = object(0);
        oneALine &= endLine == startLine;
        if (oneALine && !endsLine(firstFrom(end)) && firstFrom(end) != '{') {
          skipBrokenLine(new Complaint("not valid JSON (text follows the object)", MEND_IT));
        } else {
          handOn(result);
        }
      } catch (JsonProcessingException e) {
        if (e instanceof StreamConstraintsException) {
          throw new BadInputException(startLine, explain(e));
        }
        skipBrokenLine(explain(e));
      }
    }
  }

  /** Passes the white space after the last object, and returns the next byte or -1. */
  private int findStart() throws IOException {
    start = end;
    startLine = endLine;
    int next;
    for (int previous = 0;
        (next = bytes.at(start)) == '\n' || next == '\r' || next == ' ' || next == '\t';
        previous = next, start++) {
      startLine += next == '\r' || (next == '\n' && previous != '\r') ? 1 : 0;
    }
    bytes.keepFrom(start);
    return next;
  }

  /** The first byte from an offset on that is no space or tab, or -1. */
  private int firstFrom(long offset) throws IOException {
    long at = offset;
    while (bytes.at(at) == ' ' || bytes.at(at) == '\t') {
      at++;
    }
    return bytes.at(at);
  }

  private static boolean endsLine(int next) {
    return next < 0 || next == '\n' || next == '\r';
  }

  /**
   * Goes on with the next line, unless the file may have objects of several lines, whose inner ones
   * are no orders.
   */
  private void skipBrokenLine(Complaint inJson) throws IOException {
    Complaint problem = bytes.has(start) && lineHasNul() ? NulBytes.COMPLAINT : inJson;
    if (!oneALine || !bytes.has(start)) {
      throw new BadInputException(startLine, problem);
    }
    bytes.requireFrom(start, startLine);
    end = start;
    while (!endsLine(bytes.at(end))) {
      end++;
    }
    long next = end + (bytes.at(end) == '\r' && bytes.at(end + 1) == '\n' ? 2 : 1);
    boolean cut = bytes.at(end) < 0 && bytes.at(start) == '{' && bytes.ended();
    if (cut
        || PIECE.matcher(row().text().strip()).matches()
        || (!endsLine(firstFrom(next)) && " \t\"}]".indexOf(bytes.at(next)) >= 0)) {
      throw new BadInputException(startLine, problem);
    }
    Complaint what =
        bytes.ended() && bytes.at(start) == '{'
            ? new Complaint("the line ends in the middle of the JSON", MEND_IT)
            : problem;
    if (row().text().strip().endsWith(":")) {
      // The next line may be its value, so it cannot be set aside alone.
      sink.problem(place(), what);
    } else {
      sink.badOrder(row(), what);
    }
    endLine = startLine;
    parser.close();
    bytes.restartAt(end);
    parser = PARSERS.createParser(bytes);
    parserOffset = end;
    parserLine = endLine;
  }

  private boolean lineHasNul() throws IOException {
    long at = start;
    while (at - start < Order.MAX_BYTES
        && bytes.has(start)
        && !endsLine(bytes.at(at))
        && bytes.at(at) != 0) {
      at++;
    }
    return bytes.at(at) == 0;
  }

  /** An order, or why the object makes none. */
  private record Result(@Nullable Order order, @Nullable Complaint problem) {}

  private Result object(int depth) throws IOException {
    Result result;
    try {
      if (parser.currentToken() != JsonToken.START_OBJECT) {
        parser.finishToken();
        throw new BadOrderException("an order must be a JSON object");
      }
      result = new Result(format.order(this), null);
    } catch (BadOrderException e) {
      bytes.keepFrom(start);
      while (parser.getParsingContext().getNestingDepth() > depth) {
        parser.nextToken();
      }
      result = new Result(null, e.complaints().get(0));
    }
    JsonLocation after = parser.currentLocation();
    end = parserOffset + after.getByteOffset();
    endLine = parserLine - 1 + after.getLineNr();
    return result;
  }

  private void handOn(Result result) {
    if (result.order() == null) {
      sink.badOrder(row(), requireNonNull(result.problem()));
    } else {
      sink.order(result.order(), format.row(row()));
    }
  }

  Place place() {
    return file.at(startLine);
  }

  private JsonRow row() {
    return new JsonRow(
        place(), bytes.has(start) ? bytes.between(start, end) : ByteBuffer.allocate(0));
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
    bytes.requireFrom(parserOffset + after.getByteOffset() - 1, startLine);
  }

  /** The text from the mark to the end of the object or array that the parser has just left. */
  byte[] marked() {
    JsonLocation after = parser.currentLocation();
    byte[] text = bytes.requiredUpTo(parserOffset + after.getByteOffset());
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

  static byte[] utf8(String text) throws BadOrderException {
    return Json.wellFormed(text, BadOrderException::new).getBytes(UTF_8);
  }

  private long line() {
    return parserLine - 1 + parser.currentLocation().getLineNr();
  }

  private Complaint explain(JsonProcessingException e) {
    if (parser.getParsingContext().getNestingDepth() >= MAX_DEPTH) {
      return new Complaint("the JSON nests deeper than the limit of 1,000", "flatten it");
    }
    if (e instanceof StreamConstraintsException) {
      // Jackson has one type for all of its limits.
      return new Complaint(
          e.getOriginalMessage().startsWith("Name")
              ? "a field's name is longer than the limit of 50,000 bytes"
              : Order.TOO_LARGE,
          "shorten it");
    }
    // Jackson's advice is about its own features and sources, which users cannot act on.
    String advice =
        "(:? \\(?(enable|consider enabling|not recognized as one since) |\\s*\\(for \\w+ starting"
            + " at)";
    return bytes.ended()
        ? new Complaint("the file ends in the middle of the JSON", "export it again")
        : new Complaint(
            "not valid JSON%s (%s)"
                .formatted(
                    line() == startLine ? "" : " on line " + line(),
                    e.getOriginalMessage().split(advice, 2)[0]),
            MEND_IT);
  }
}
