package dev.orderproducer.input.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Place;
import java.nio.ByteBuffer;

/** An object of a JSON file. Each format adds what it has found in the object. */
class JsonRow implements Row {
  private final Place place;
  private final ByteBuffer bytes;

  JsonRow(Place place, ByteBuffer bytes) {
    this.place = place;
    this.bytes = bytes;
  }

  JsonRow(JsonRow same) {
    this(same.place, same.bytes);
  }

  @Override
  public Place place() {
    return place;
  }

  /** Empty for an envelope that is larger than an order may be. */
  @Override
  public String text() {
    return UTF_8.decode(bytes.duplicate()).toString();
  }

  @Override
  public long heapBytes() {
    return bytes.remaining();
  }
}
