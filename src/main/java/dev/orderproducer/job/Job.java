package dev.orderproducer.job;

import dev.orderproducer.ledger.Load;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.OrderSource;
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
    Terms terms,
    CheckOptions check,
    SchemaLookup schemas,
    List<Header> headers,
    MissingTopics missingTopics,
    boolean isSample) {}
