package dev.orderproducer.check;

import dev.orderproducer.job.Job;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.RejectFinder;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.schema.TopicSchemas;
import java.util.function.LongSupplier;

/** Judges orders as the check did in the runs that made a checkpoint. */
public record RepeatedCheck(Job job, TargetTopics topics) implements RejectFinder {
  @Override
  public OrderEncoder asIn(Checkpoint checkpoint, LongSupplier ordersBefore) {
    OrderEncoder schemas =
        new TopicSchemas(job.schemas(), checkpoint.earlierRuns())
            .encoderOfEarlierRuns(ordersBefore);
    return Encoding.check(schemas, Additions.of(job)).andThen(topics.limits());
  }
}
