package dev.orderproducer.load;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the check through an input. It proves that the orders which earlier runs committed are
 * the same, and finds the mends among them.
 */
public final class Resumption {
  private final Checkpoint earlier;
  private final Map<Long, String> oldGaps = new HashMap<>();
  private final List<Gap> gaps = new ArrayList<>();
  private final MendKeys mendKeys;
  private final boolean predicts;

  /**
   * Of the committed orders, the same with the mends among them, and of all. Each is made when it
   * first differs.
   */
  private @Nullable LoadDigest committed;

  private @Nullable LoadDigest mended;
  private @Nullable LoadDigest all;
  private @Nullable String first;
  private long orders;
  private long mends;
  private boolean inGap;
  private boolean proven;

  /**
   * With {@code predicts} it also digests the new orders, so that a later file can be held against
   * them.
   */
  public Resumption(Checkpoint earlier, Predicate<String> isCompacted, boolean predicts) {
    this.earlier = earlier;
    this.mendKeys = new MendKeys(isCompacted);
    this.predicts = predicts;
    this.proven = earlier.orders() == 0;
    requireNonNullElse(earlier.input().gaps(), List.<Gap>of())
        .forEach(gap -> oldGaps.put(gap.orders(), gap.next()));
  }

  public Checkpoint checkpoint() {
    return earlier;
  }

  /** Whether the committed orders have all been found. Without that, nothing is to be sent. */
  public boolean isProven() {
    return proven;
  }

  /**
   * Whether the input's next order stands where a committed one must. Any other is a mend, or new.
   */
  public boolean covers(Order order) {
    if (proven) {
      return false;
    }
    String afterGap = oldGaps.isEmpty() ? null : oldGaps.get(passed());
    return afterGap == null || afterGap.equals(LoadDigest.of(order));
  }

  /** Takes an order that it covers, as it was read. */
  public void addCommitted(Order order) {
    count(order);
    mendKeys.addLater(order);
    committed().add(order);
    if (mended != null) {
      mended.add(order);
    }
    proven = passed() == earlier.orders() && committed().hex().equals(earlier.sha256());
  }

  /** Takes any other good one. */
  public void addToSend(Order order, Row row) {
    count(order);
    if (!proven) {
      mends++;
      mendKeys.add(order, row.place());
      mended = mended != null ? mended : committed().copy();
      mended.add(order);
    } else if (predicts) {
      if (orders - mends - earlier.orders() <= earlier.rejected()) {
        // It may be the mend of a last row, which later files have followed.
        mendKeys.add(order, row.place());
      }
      all = all != null ? all : digest().copy();
      all.add(order);
    }
  }

  public void addReject() {
    inGap = true;
  }

  private void count(Order order) {
    if (inGap && gaps.size() <= Gap.MAX) {
      gaps.add(new Gap(orders, LoadDigest.of(order)));
    }
    first = predicts && orders == 0 ? LoadDigest.of(order) : first;
    inGap = false;
    orders++;
  }

  private LoadDigest committed() {
    committed = committed != null ? committed : new LoadDigest();
    return committed;
  }

  /** Of the orders up to the last committed one, with the mends. */
  LoadDigest digest() {
    return mended != null ? mended : committed();
  }

  /** How many committed orders it has taken. */
  public long passed() {
    return committed().orders();
  }

  public long mends() {
    return mends;
  }

  public MendKeys mendKeys() {
    return mendKeys;
  }

  /** The digest of the first good order, if it predicts. */
  public Optional<String> first() {
    return Optional.ofNullable(first);
  }

  /**
   * The checkpoint once all is sent. Its time, topic ids and offsets are not yet known, nor its
   * digest unless this predicts.
   */
  public Checkpoint goal(
      String key,
      @Nullable String file,
      Set<String> topics,
      SchemaHistory schemas,
      String partitioner,
      long rejected) {
    SortedMap<String, String> topicIds = new TreeMap<>();
    topics.forEach(topic -> topicIds.put(topic, Topic.UNKNOWN_ID));
    List<String> firsts =
        Stream.concat(earlier.input().firsts().stream(), first().stream()).distinct().toList();
    return new Checkpoint(
        key,
        orders,
        (all != null ? all : digest()).hex(),
        topicIds,
        earlier.schemas().followedBy(schemas, earlier.orders() + mends),
        partitioner,
        null,
        rejected,
        key.equals(earlier.key()) ? earlier.offsets() : List.of(),
        new Provenance(file, firsts, gaps, null));
  }
}
