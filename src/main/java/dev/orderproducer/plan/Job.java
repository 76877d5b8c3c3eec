package dev.orderproducer.plan;

import dev.orderproducer.check.CheckOptions;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.load.Load;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.plan.feed.FeedFlags;
import dev.orderproducer.schema.SchemaLookup;
import java.util.List;
import java.util.Optional;

/**
 * What a run is asked to send. The run closes its inputs and its rejects.
 *
 * @param inputs one, or in a feed one for each file
 */
public record Job(
    List<OrderSource> inputs,
    Optional<Load> load,
    Optional<FeedFlags> feed,
    CheckOptions check,
    SchemaLookup schemas,
    List<Header> headers,
    TargetTopics.Missing missingTopics,
    boolean isSample) {}
