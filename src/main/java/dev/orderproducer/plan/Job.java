package dev.orderproducer.plan;

import dev.orderproducer.check.CheckOptions;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.load.Load;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.schema.SchemaChooser;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * What a run is asked to send. The run closes its inputs and its rejects.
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
    Optional<Load> load,
    boolean isSample) {

  /**
   * {@code --per-file}.
   *
   * @param flags those that shape the orders
   * @param rotates whether a name may pass to a new file
   */
  public record PerFile(SortedMap<String, String> flags, boolean rotates) {}
}
