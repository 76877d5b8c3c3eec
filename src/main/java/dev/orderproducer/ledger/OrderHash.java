package dev.orderproducer.ledger;

import dev.orderproducer.order.Order;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * What the key topic holds of a {@link ComparedOrder}. This is stored data.
 *
 * @param keyHigh the first 8 bytes of the SHA-256 of its topic and key
 * @param keyLow the next 8
 * @param value the first 8 bytes of the SHA-256 of the whole order
 */
public record OrderHash(long keyHigh, long keyLow, long value) {
  public static final int BYTES = 3 * Long.BYTES;

  /** Hashes one order after another. */
  public static final class Hasher {
    private final LoadDigest digest = new LoadDigest();

    private final Function<String, KeySpelling> spellingOfTopic;
    private final Map<String, KeySpelling> spellings = new HashMap<>();

    private final ComparedOrder compared;

    public Hasher(StoredKeys keys, Function<String, KeySpelling> spellingOfTopic) {
      this.compared = new ComparedOrder(keys.spellings());
      this.spellingOfTopic = spellingOfTopic;
    }

    public OrderHash of(Order asRead) {
      Order order = compared(asRead);
      ByteBuffer key = digestOfKey(order);
      digest.add(order);
      return new OrderHash(key.getLong(), key.getLong(), digest.finish().getLong());
    }

    /** This is much cheaper than the whole hash, and has 0 for the value. */
    public OrderHash ofKey(Order asRead) {
      ByteBuffer key = digestOfKey(compared(new Order(asRead.topic(), asRead.key(), null)));
      return new OrderHash(key.getLong(), key.getLong(), 0);
    }

    private Order compared(Order asRead) {
      return compared.of(asRead, spellings.computeIfAbsent(asRead.topic(), spellingOfTopic));
    }

    private ByteBuffer digestOfKey(Order order) {
      digest.addKey(order);
      return digest.finish();
    }
  }

  public static OrderHash readFrom(ByteBuffer bytes) {
    return new OrderHash(bytes.getLong(), bytes.getLong(), bytes.getLong());
  }

  public void writeTo(ByteBuffer bytes) {
    bytes.putLong(keyHigh).putLong(keyLow).putLong(value);
  }
}
