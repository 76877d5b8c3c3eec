package dev.orderproducer.publish;

import java.time.Duration;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * How a run's transactions go.
 *
 * @param timeout null to derive it from the input
 * @param commitEvery the most orders in one
 * @param rate the most orders in any second
 * @param abort whether to abort on purpose instead of committing
 */
public record CommitOptions(
    TransactionalId id,
    @Nullable Duration timeout,
    long commitEvery,
    OptionalInt rate,
    Duration hold,
    boolean abort) {}
