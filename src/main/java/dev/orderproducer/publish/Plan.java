package dev.orderproducer.publish;

import dev.orderproducer.order.Header;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a run, beside its orders.
 *
 * @param headers added to every order
 * @param transactionTimeout null to derive it from the input
 * @param partitions of a topic that the run creates; null for the broker's default
 * @param abort whether to abort on purpose instead of committing
 */
public record Plan(
    String transactionalId,
    List<Header> headers,
    boolean createTopics,
    @Nullable Integer partitions,
    @Nullable Duration transactionTimeout,
    @Nullable Long expect,
    Duration hold,
    boolean abort) {}
