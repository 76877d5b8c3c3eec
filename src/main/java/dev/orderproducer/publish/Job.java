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
import java.util.Optional;
import java.util.SortedMap;

/**
 * What a run is asked to do. The run closes its inputs, its rejects and its receipts.
 *
 * @param inputs one, or with {@code perFile} one for each file
 */
public record Job(
    List<OrderSource> inputs,
    Optional<PerFile> perFile,
    CheckOptions check,
    SchemaChooser schemas,
    List<Header> headers,
    TargetTopics.Missing missingTopics,
    Checkpoints checkpoints,
    CommitOptions commits,
    ReceiptLog receipts,
    boolean isSample,
    Consent consent) {
  /**
   * {@code --per-file}.
   *
   * @param flags those that shape the orders
   * @param rotates whether a name may pass to a new file
   */
  public record PerFile(SortedMap<String, String> flags, boolean rotates) {}
}
