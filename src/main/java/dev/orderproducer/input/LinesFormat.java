package dev.orderproducer.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.Bytes;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.order.NulBytes;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** One order a line, byte for byte, with an optional key before a separator. */
final class LinesFormat {
  private static final int BUFFER_BYTES = 64 * 1024;

  /** Leaves room for the separator and the line end, which are no part of the order. */
  private static final int MAX_LINE_BYTES = Order.MAX_BYTES + BUFFER_BYTES;

  /** Opening brackets alone, or with a field after which more must follow. */
  private static final Pattern OPENS_JSON =
      Pattern.compile("\\s*+[{\\[][\\s{\\[]*+(\"[^\"]*+\"\\s*+:.*[,{\\[]\\s*+)?");

  private final TextFile file;
  private final OrderSink sink;
  private final String topic;
  private final int skippedLines;
  private final Row.Notation notation;
  private final byte @Nullable [] separator;
  private byte[] buffer = new byte[BUFFER_BYTES];

  /** It is true until the first order of an input whose format nobody has named. */
  private boolean mayBeJson;

  private long line;
  private int start;
  private int end;

  LinesFormat(TextFile file, ReadOptions options, OrderSink sink) {
    this.file = file;
    this.sink = sink;
    this.mayBeJson = options.format() == null;
    this.skippedLines = options.csv().skipLines();
    // A key in a list is spelled like a cell of the table that it deletes from.
    this.notation =
        options.tombstones() && options.keySeparator() == null
            ? Row.Notation.CELLS
            : Row.Notation.TEXT;
    this.topic = options.topicOrDefault();
    this.separator = options.keySeparator() == null ? null : options.keySeparator().getBytes(UTF_8);
  }

  void read() throws IOException {
    try (InputStream in = file.open()) {
      int kept = 0;
      for (int read; (read = in.read(buffer, kept, buffer.length - kept)) >= 0; ) {
        kept = wholeLines(kept, kept + read);
        if (kept == buffer.length) {
          grow();
        }
      }
      refuseBareCarriageReturns(kept);
      line(0, kept);
    }
  }

  /** Hands on the lines that end in the buffer, and keeps the rest at its start. */
  private int wholeLines(int from, int limit) throws BadInputException {
    int next = 0;
    for (int lineEnd; (lineEnd = Bytes.indexOf(buffer, (byte) '\n', from, limit)) >= 0; ) {
      line(next, lineEnd);
      next = from = lineEnd + 1;
    }
    if (next > 0) {
      System.arraycopy(buffer, next, buffer, 0, limit - next);
    }
    return limit - next;
  }

  private void grow() throws BadInputException {
    if (buffer.length == MAX_LINE_BYTES && Bytes.hasNul(buffer)) {
      throw new BadInputException(line + 1, NulBytes.COMPLAINT);
    }
    if (buffer.length == MAX_LINE_BYTES) {
      throw new BadInputException(
          line + 1,
          Order.TOO_LARGE,
          Advice.of("check the file's line ends")
              .joined(" and ", Advice.flag("--format", "--format")));
    }
    buffer = Arrays.copyOf(buffer, Math.min(2 * buffer.length, MAX_LINE_BYTES));
  }

  /** Within a line a CR is data, so a file with no other line end would become a single order. */
  private void refuseBareCarriageReturns(int length) throws BadInputException {
    if (line == 0 && Bytes.indexOf(buffer, (byte) '\r', 0, length - 1) >= 0) {
      throw new BadInputException(
          1, "lines end in CR alone", "save the file with LF or CRLF line ends");
    }
  }

  private void line(int lineStart, int lineEnd) throws BadInputException {
    line++;
    start = lineStart;
    end = lineEnd > start && buffer[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd;
    if (line <= skippedLines || isBlank()) {
      return;
    }

    if (mayBeJson) {
      mayBeJson = false;
      refuseStartOfJson();
    }
    if (separator == null) {
      send(wholeLine());
      return;
    }
    int split = Bytes.indexOf(buffer, separator, start, end);
    if (split <= 0 && wholeLine().hasNulBytes()) {
      sink.badOrder(wholeLine(), NulBytes.COMPLAINT);
    } else if (split < 0) {
      sink.badOrder(
          wholeLine(),
          new Complaint(
              "no '" + new String(separator, UTF_8) + "' in this line",
              Advice.of("add a key")
                  .joined(" or ", Advice.flag("--key-separator", "check --key-separator"))));
    } else if (split == start) {
      sink.badOrder(wholeLine(), new Complaint("the key is empty", "put one before the separator"));
    } else {
      byte[] key = Arrays.copyOfRange(buffer, start, split);
      byte[] value = Arrays.copyOfRange(buffer, split + separator.length, end);
      send(new Line(key, value));
    }
  }

  private Line wholeLine() {
    return new Line(null, Arrays.copyOfRange(buffer, start, end));
  }

  private void send(Line row) {
    sink.order(new Order(topic, row.key, row.value), row);
  }

  private void refuseStartOfJson() throws BadInputException {
    if (OPENS_JSON.matcher(wholeLine().text()).matches()) {
      throw new BadInputException(
          line,
          "this looks like the start of JSON that spans lines",
          Advice.flag("--format", "json", "give --format json to send each object")
              .or(Advice.flag("--format", "lines", "give --format lines to send each line")));
    }
  }

  private boolean isBlank() {
    for (int i = start; i < end; i++) {
      if (buffer[i] != ' ' && buffer[i] != '\t' && buffer[i] != '\r') {
        return false;
      }
    }
    return true;
  }

  /** The current line, in its two parts if it has a key. */
  private final class Line implements Row {
    private final long number = line;
    private final byte @Nullable [] key;
    private final byte[] value;

    Line(byte @Nullable [] key, byte[] value) {
      this.key = key;
      this.value = value;
    }

    @Override
    public Place place() {
      return file.at(number);
    }

    @Override
    public Notation notation() {
      return notation;
    }

    @Override
    public String text() {
      String text = new String(value, UTF_8);
      return key == null ? text : new String(ArrayUtils.addAll(key, separator), UTF_8) + text;
    }

    @Override
    public boolean hasNulBytes() {
      return (key != null && Bytes.hasNul(key)) || Bytes.hasNul(value);
    }
  }
}
