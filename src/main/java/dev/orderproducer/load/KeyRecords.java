package dev.orderproducer.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.OptionalInt;
import java.util.UUID;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * A feed's records in the key topic.
 *
 * @param token random, so that the records of a forgotten feed never speak for a new one of its id
 * @param count their serial numbers start at 0 and stay below it
 */
public record KeyRecords(String token, int count) {
  public static final KeyRecords NONE = new KeyRecords("", 0);

  /** Starts the token of a feed whose hashes cover its orders' empty items too. */
  private static final String EXACT = "exact-";

  /** A feed gets its token with its first commit, and then keeps it. */
  KeyRecords withToken() {
    return token.isEmpty() ? new KeyRecords(EXACT + UUID.randomUUID(), 0) : this;
  }

  boolean wereHashedWithoutEmptyItems() {
    return !token.isEmpty() && !token.startsWith(EXACT);
  }

  KeyRecords plusOne() {
    return new KeyRecords(token, count + 1);
  }

  public byte[] kafkaKey(int serial) {
    return (token + "/" + serial).getBytes(UTF_8);
  }

  /** Returns nothing for a record that belongs to another feed, or to a later run. */
  OptionalInt serialIn(byte @Nullable [] kafkaKey) {
    String text = kafkaKey == null ? "" : new String(kafkaKey, UTF_8);
    int serial =
        text.startsWith(token + "/")
            ? NumberUtils.toInt(text.substring(token.length() + 1), -1)
            : -1;
    return serial >= 0 && serial < count ? OptionalInt.of(serial) : OptionalInt.empty();
  }
}
