package dev.orderproducer.check;

import dev.orderproducer.job.Job;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Judge;
import dev.orderproducer.order.NulBytes;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.schema.TopicSchemas;
import java.util.function.LongSupplier;

/** Judges orders as the check did in the runs that made a checkpoint. */
public record EarlierCheck(Job job, TargetTopics topics) implements Judge {
  @Override
  public OrderEncoder asIn(Checkpoint checkpoint, LongSupplier ordersBefore) {
    return NulBytes.REFUSAL
        .andThen(
            new TopicSchemas(job.schemas(), checkpoint.earlierRuns())
                .encoderOfEarlierRuns(ordersBefore))
        .andThen(OrderEncoder.adding(job.headers()))
        .andThen(topics.limits());
  }
}
