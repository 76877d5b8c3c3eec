package dev.orderproducer.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * A feed's records in the key topic.
 *
 * @param token random, so that the records of a forgotten feed never speak for a new one of its id.
 *     It is empty until the feed's first commit
 * @param count their serial numbers start at 0 and stay below it
 * @param inSequenceFrom the first serial from which the entries are in the sequence of sending, or
 *     null while keys may still be stored late
 * @param types the {@link Shape#keyTypes} of its keys of several fields, or null if they are
 *     unknown
 */
public record StoredKeys(
    String token,
    int count,
    @Nullable Integer inSequenceFrom,
    Set<Spelling> spellings,
    @Nullable String types) {
  public static final StoredKeys NONE =
      new StoredKeys("", 0, null, Set.of(Spelling.WITH_CASE_OF_ALIKE_NAMES), null);

  /** The ways in which one feed's hashes may differ from another's. They stay for its life. */
  public enum Spelling {
    /** Objects of empty cells are taken out of an order's lists. */
    WITHOUT_EMPTY_ITEMS,
    /** In a typed key of several fields, JSON's numbers and booleans stay as they are written. */
    WITH_JSON_TYPES,
    /** An object keeps the letter case of its names if only that tells two of them apart. */
    WITH_CASE_OF_ALIKE_NAMES
  }

  /** A feed gets its token with its first commit, and then keeps it. */
  public StoredKeys withToken() {
    return token.isEmpty()
        ? new StoredKeys(UUID.randomUUID().toString(), 0, inSequenceFrom, spellings, types)
        : this;
  }

  public StoredKeys withTypes(String other) {
    return new StoredKeys(token, count, inSequenceFrom, spellings, other);
  }

  StoredKeys inSequenceFromNow() {
    return inSequenceFrom != null ? this : new StoredKeys(token, count, count, spellings, types);
  }

  public boolean isInSequence(int serial) {
    return inSequenceFrom != null && serial >= inSequenceFrom;
  }

  public StoredKeys plusOne() {
    return new StoredKeys(token, count + 1, inSequenceFrom, spellings, types);
  }

  public byte[] kafkaKey(int serial) {
    return (token + "/" + serial).getBytes(UTF_8);
  }

  /** Returns nothing for a record that belongs to another feed, or to a later run. */
  public OptionalInt serialIn(byte @Nullable [] kafkaKey) {
    String text = kafkaKey == null ? "" : new String(kafkaKey, UTF_8);
    int serial =
        text.startsWith(token + "/")
            ? NumberUtils.toInt(text.substring(token.length() + 1), -1)
            : -1;
    return serial >= 0 && serial < count ? OptionalInt.of(serial) : OptionalInt.empty();
  }
}
