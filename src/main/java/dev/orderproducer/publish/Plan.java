package dev.orderproducer.publish;

import dev.orderproducer.load.Load;
import dev.orderproducer.order.Header;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a run, beside its orders.
 *
 * @param idIsOwn whether the id was made for this run, so that fencing it harms no other
 * @param headers added to every order
 * @param transactionTimeout null to derive it from the input
 * @param partitions of a topic that the run creates; null for the broker's default
 * @param abort whether to abort on purpose instead of committing
 * @param load null unless the run keeps checkpoints
 * @param lastLook runs before the first send and just before each commit, and may refuse the run
 */
public record Plan(
    String transactionalId,
    boolean idIsOwn,
    List<Header> headers,
    boolean createTopics,
    @Nullable Integer partitions,
    @Nullable Duration transactionTimeout,
    @Nullable Long expect,
    Duration hold,
    boolean abort,
    @Nullable Load load,
    Runnable lastLook) {

  /** The most orders in one transaction. */
  long commitEvery() {
    return load == null ? Long.MAX_VALUE : load.commitEvery();
  }

  /** Whether a topic is for checkpoints, which an order with a load's key would replace. */
  boolean isLoadTopic(String topic) {
    return topic.equals(Load.DEFAULT_TOPIC) || (load != null && topic.equals(load.topic()));
  }
}
