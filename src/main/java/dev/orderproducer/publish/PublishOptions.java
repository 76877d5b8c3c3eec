package dev.orderproducer.publish;

import dev.orderproducer.check.Rejects;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.load.Load;
import dev.orderproducer.publish.outcome.ReceiptLog;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a run, beside its orders.
 *
 * @param idIsOwn whether the id was made for this run, so that fencing it harms no other
 * @param newTopics null unless missing topics are to be created
 * @param transactionTimeout null to derive it from the input
 * @param abort whether to abort on purpose instead of committing
 * @param load null unless the run keeps checkpoints
 * @param rate the most orders a second, or null
 * @param plan whether only to say what the run would do
 * @param lastLook runs before the first send and just before each commit, and may refuse the run
 */
public record PublishOptions(
    String transactionalId,
    boolean idIsOwn,
    TargetTopics.@Nullable NewTopics newTopics,
    @Nullable Duration transactionTimeout,
    @Nullable Long expect,
    Duration hold,
    boolean abort,
    @Nullable Load load,
    @Nullable Integer rate,
    boolean plan,
    @Nullable Rejects rejects,
    @Nullable ReceiptLog receipts,
    Runnable lastLook) {}
