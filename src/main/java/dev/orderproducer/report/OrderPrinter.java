package dev.orderproducer.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.orderproducer.json.Json;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import dev.orderproducer.run.FailureException;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Prints orders one a line: as {@code KEY<TAB>VALUE}, or as envelopes that lose nothing. */
public final class OrderPrinter {
  private final OutputStream out;
  private final boolean envelopes;

  public OrderPrinter(OutputStream out, boolean envelopes) {
    this.out = out;
    this.envelopes = envelopes;
  }

  /** Takes a null offset for an order that is not in Kafka. */
  public void print(Order order, @Nullable Long offset) {
    try {
      if (envelopes) {
        envelope(order, offset);
      } else {
        text(order.key());
        out.write('\t');
        text(order.value());
      }
      out.write('\n');
    } catch (IOException e) {
      throw stdoutFailed(e);
    }
  }

  public void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      throw stdoutFailed(e);
    }
  }

  public static FailureException stdoutFailed(IOException e) {
    return new FailureException("Cannot write to stdout: " + e.getMessage() + ".", e);
  }

  private void text(byte @Nullable [] bytes) throws IOException {
    if (bytes != null) {
      out.write(Printable.of(bytes).getBytes(UTF_8));
    }
  }

  private void envelope(Order order, @Nullable Long offset) throws IOException {
    try (JsonGenerator json = Json.generator(out)) {
      json.writeStartObject();
      json.writeStringField("topic", order.topic());
      number(json, "partition", order.partition());
      number(json, "offset", offset);
      number(json, "timestamp", order.timestamp());
      Json.writeBytes(json, "key", order.key());
      Json.writeBytes(json, "value", order.value());
      json.writeArrayFieldStart("headers");
      for (Header header : order.headers()) {
        json.writeStartObject();
        json.writeStringField("key", header.name());
        Json.writeBytes(json, "value", header.value());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private static void number(JsonGenerator json, String name, @Nullable Number number)
      throws IOException {
    if (number != null) {
      json.writeNumberField(name, number.longValue());
    }
  }
}
