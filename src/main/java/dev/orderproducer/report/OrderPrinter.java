package dev.orderproducer.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.orderproducer.json.Json;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.Relay;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.order.OrderOutput;
import dev.orderproducer.order.WireFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** Prints orders one a line: as {@code KEY<TAB>VALUE}, or as envelopes that lose nothing. */
public final class OrderPrinter implements OrderOutput {
  private static final int BUFFER_BYTES = 64 * 1024;

  private static final int BYTES_PER_VALUE = 48;

  private final OutputStream stdout;

  /** A BufferedOutputStream would take a lock for each of a line's four writes. */
  private final UnsynchronizedByteArrayOutputStream out =
      UnsynchronizedByteArrayOutputStream.builder().setBufferSize(2 * BUFFER_BYTES).get();

  /** Decoded orders are written out while the next ones are decoded. */
  private final Relay<Runnable> writing = new Relay<>(Runnable::run);

  private final boolean envelopes;
  private final OrderDecoder decoder;
  private final Consumer<String> undecoded;
  private @Nullable JsonGenerator generator;
  private long tombstones;

  /** A record that cannot be decoded is printed as it is, and goes to {@code undecoded}. */
  public OrderPrinter(
      OutputStream out, boolean envelopes, OrderDecoder decoder, Consumer<String> undecoded) {
    this.decoder = decoder;
    this.undecoded = undecoded;
    this.stdout = out;
    this.envelopes = envelopes;
  }

  @Override
  public void print(Order order, @Nullable Long offset) {
    tombstones += order.value() == null ? 1 : 0;
    OrderDecoder.Decoded key = decode(order, WireFormat.Part.KEY, offset);
    OrderDecoder.Decoded value = decode(order, WireFormat.Part.VALUE, offset);
    if (decoder == OrderDecoder.NONE) {
      write(order, offset, key, value);
    } else {
      writing.add(
          () -> write(order, offset, key, value), order.size() + heapBytes(key) + heapBytes(value));
    }
  }

  /** Defaults take no bytes in a record, so its size says little about its decoded form. */
  private static long heapBytes(OrderDecoder.@Nullable Decoded decoded) {
    return decoded == null ? 0 : BYTES_PER_VALUE * Json.countValues(decoded.json());
  }

  private void write(
      Order order,
      @Nullable Long offset,
      OrderDecoder.@Nullable Decoded key,
      OrderDecoder.@Nullable Decoded value) {
    try {
      if (envelopes) {
        envelope(order, offset, key, value);
      } else {
        text(key == null ? order.key() : key.text());
        out.write('\t');
        text(value == null ? order.value() : value.text());
      }
      out.write('\n');
    } catch (IOException e) {
      throw stdoutFailed(e);
    }
    if (out.size() >= BUFFER_BYTES) {
      emptyBuffer();
    }
  }

  /** As text, a tombstone looks like an empty value. */
  public long tombstones() {
    return tombstones;
  }

  private OrderDecoder.@Nullable Decoded decode(
      Order order, WireFormat.Part part, @Nullable Long offset) {
    try {
      return decoder.decode(order, part);
    } catch (BadOrderException e) {
      undecoded.accept(
          (offset == null
                  ? "An order"
                  : "Offset " + offset + " of " + order.topic() + "-" + order.partition())
              + ": "
              + e.getMessage()
              + ".");
      return null;
    }
  }

  @Override
  public void flush() {
    writing.catchUp();
    emptyBuffer();
  }

  private void emptyBuffer() {
    try {
      out.writeTo(stdout);
      out.reset();
      stdout.flush();
    } catch (IOException e) {
      throw stdoutFailed(e);
    }
  }

  public static FailureException stdoutFailed(IOException e) {
    return new FailureException("Cannot write to stdout: " + e.getMessage() + ".", e);
  }

  private void text(byte @Nullable [] bytes) throws IOException {
    if (bytes != null) {
      out.write(Printable.isPlain(bytes) ? bytes : Printable.of(bytes).getBytes(UTF_8));
    }
  }

  private void envelope(
      Order order,
      @Nullable Long offset,
      OrderDecoder.@Nullable Decoded key,
      OrderDecoder.@Nullable Decoded value)
      throws IOException {
    if (generator == null) {
      generator = Json.generator(out);
    }
    JsonGenerator json = generator;
    json.writeStartObject();
    json.writeStringField("topic", order.topic());
    number(json, "partition", order.partition());
    number(json, "offset", offset);
    number(json, "timestamp", order.timestamp());
    Json.writeBytes(json, "key", key == null || key.hasId() ? order.key() : key.text());
    Json.writeBytes(json, "value", value == null || value.hasId() ? order.value() : value.text());
    json.writeArrayFieldStart("headers");
    for (Header header : order.headers()) {
      json.writeStartObject();
      json.writeStringField("key", header.name());
      Json.writeBytes(json, "value", header.value());
      json.writeEndObject();
    }
    json.writeEndArray();
    decoded(json, "key", key);
    decoded(json, "value", value);
    json.writeEndObject();
    json.flush();
  }

  private static void decoded(
      JsonGenerator json, String name, OrderDecoder.@Nullable Decoded decoded) throws IOException {
    if (decoded != null) {
      if (decoded.fingerprint() != null && !decoded.fingerprint().isEmpty()) {
        json.writeStringField(name + "_schema", decoded.fingerprint());
      }
      json.writeFieldName(name + "_decoded");
      Json.write(json, decoded.json());
    }
  }

  private static void number(JsonGenerator json, String name, @Nullable Number number)
      throws IOException {
    if (number != null) {
      json.writeNumberField(name, number.longValue());
    }
  }
}
