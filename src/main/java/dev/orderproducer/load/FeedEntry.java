package dev.orderproducer.load;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a feed keeps of a file beside its checkpoint.
 *
 * @param number unique within the feed; later files have higher ones
 * @param path absolute, or null where only the base name is known
 * @param firstOrders the short digest of its first order, and of any that was first before a mend
 * @param sent how many of the covered orders were sent under this checkpoint, and not skipped
 * @param withoutKeys how many of those have no key in the key topic
 * @param adopted the digest of the separate load that this checkpoint took the place of, or null
 */
public record FeedEntry(
    long number,
    @Nullable String path,
    List<String> firstOrders,
    long sent,
    long withoutKeys,
    @Nullable String adopted) {

  /**
   * The number of a file that a separate load has sent, until the feed stores a checkpoint for it.
   */
  public static final long UNNUMBERED = 0;

  public boolean isNumbered() {
    return number != UNNUMBERED;
  }

  public FeedEntry afterSending(long orders, boolean keysAreStored) {
    return new FeedEntry(
        number,
        path,
        firstOrders,
        sent + orders,
        withoutKeys + (keysAreStored ? 0 : orders),
        adopted);
  }

  public FeedEntry withKeysStored() {
    return new FeedEntry(number, path, firstOrders, sent, 0, adopted);
  }
}
