package dev.orderproducer.check.look;

import static java.util.stream.Collectors.toMap;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.WireFormat;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** A topic's readers stop at a record that is framed in another way than they expect. */
final class FramingRule {
  private FramingRule() {}

  static void requireNoGlue(Topic topic, List<SeenRecord> records) {
    if (newest(WireFormat.Part.VALUE, records)
        .filter(
            record -> record.framing().get(WireFormat.Part.VALUE) == WireFormat.Framing.AWS_GLUE)
        .isPresent()) {
      throw RefusalException.provisional(
          "The newest value in %s is in AWS Glue's framing, and ours would be in Confluent's, which would stop the topic's readers. Use a client that writes Glue's, or name the schema with --schema to insist."
              .formatted(topic.name()));
    }
  }

  static void requirePlain(Topic topic, WireFormat.Part part, List<SeenRecord> records) {
    WireFormat.Framing framing =
        newest(part, records)
            .map(record -> record.framing().get(part))
            .orElse(WireFormat.Framing.NONE);
    if (framing == WireFormat.Framing.NONE) {
      return;
    }
    String cure =
        framing == WireFormat.Framing.AWS_GLUE
            ? "It is in AWS Glue's framing, which order-producer cannot write. Use a client that"
                + " can, or give"
            : "Give --registry, and if need be %s, to encode the %ss, or"
                .formatted(part.flag(), part);
    throw RefusalException.provisional(
        "The newest %s in %s has a schema, and plain text would stop the topic's readers. %s %s none to send them as they are."
            .formatted(part, topic.name(), cure, part.flag()));
  }

  /** Offsets tell the newest within a partition, and only timestamps can between partitions. */
  private static Optional<SeenRecord> newest(WireFormat.Part part, List<SeenRecord> records) {
    return records.stream()
        .filter(record -> record.has(part))
        .collect(
            toMap(
                SeenRecord::partition,
                record -> record,
                BinaryOperator.maxBy(Comparator.comparingLong(SeenRecord::offset))))
        .values()
        .stream()
        .max(Comparator.comparingLong(SeenRecord::timestamp));
  }
}
