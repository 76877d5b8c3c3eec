package dev.orderproducer.store;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.ledger.OrderHash;
import dev.orderproducer.ledger.StoredKeys;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.wording.Count;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The topic that holds an {@link OrderHash} of every order that a feed has sent. */
public final class KeyTopic {
  private final Cluster cluster;
  private final Load load;

  public KeyTopic(Cluster cluster, Load load) {
    this.cluster = cluster;
    this.load = load;
  }

  /**
   * Hands on every hash in these records, and whether it is in the sequence of sending, or throws.
   */
  public void read(StoredKeys records, BiConsumer<OrderHash, Boolean> each) {
    if (records.count() == 0) {
      return;
    }
    BitSet found = new BitSet();
    TopicReader.Sink sink =
        new TopicReader.Sink() {
          @Override
          public void record(ConsumerRecord<byte[], byte[]> record) {
            OptionalInt serial = records.serialIn(record.key());
            if (serial.isPresent()
                && !found.get(serial.getAsInt())
                && record.value() != null
                && record.value().length % OrderHash.BYTES == 0) {
              boolean isInSequence = records.isInSequence(serial.getAsInt());
              if (isInSequence && found.nextClearBit(0) != serial.getAsInt()) {
                // A record before it is missing or comes late, so a key's last value is unknown.
                return;
              }
              found.set(serial.getAsInt());
              for (ByteBuffer hashes = ByteBuffer.wrap(record.value()); hashes.hasRemaining(); ) {
                each.accept(OrderHash.readFrom(hashes), isInSequence);
              }
            }
          }

          @Override
          public boolean hasEnough() {
            return found.nextClearBit(0) == records.count();
          }
        };
    BookkeepingTopic topic = BookkeepingTopic.forKeys(load);
    topic.findCompacted(cluster).ifPresent(existing -> topic.readToEnd(cluster, existing, sink));
    if (!sink.hasEnough()) {
      throw new FailureException(
          "The key topic %s lacks %s of the %s of load %s, so which keys it has sent is unknown. Restore that topic, or start a new --load-id with files that repeat none of the orders sent so far."
              .formatted(
                  load.keyTopic(),
                  records.count() - found.cardinality(),
                  Count.of(records.count(), "record"),
                  load.id()));
    }
  }
}
