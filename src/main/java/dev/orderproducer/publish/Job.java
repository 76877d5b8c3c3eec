package dev.orderproducer.publish;

import dev.orderproducer.check.CheckOptions;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.load.Checkpoints;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.publish.outcome.ReceiptLog;
import dev.orderproducer.schema.SchemaChooser;
import dev.orderproducer.settings.Consent;
import java.util.List;

/** What a run is asked to do. The run closes its orders, its rejects and its receipts. */
public record Job(
    OrderSource orders,
    CheckOptions check,
    SchemaChooser schemas,
    List<Header> headers,
    TargetTopics.Missing missingTopics,
    Checkpoints checkpoints,
    CommitOptions commits,
    ReceiptLog receipts,
    boolean isSample,
    Consent consent) {}
