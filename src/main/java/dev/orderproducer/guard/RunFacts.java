package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.Encoding;
import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.job.Job;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.ledger.Checkpoints;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.ledger.OtherChoices;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.schema.SchemaName;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What the guards may know of a run.
 *
 * @param ledger as the earlier runs left it, and empty if there were none
 * @param checkpoints the ledger's, and those that the run has planned so far
 * @param encoding that of an input which continues no checkpoint
 * @param inputs those that could be read, once they have been matched
 * @param checked those that have been checked so far, whether or not they have passed
 */
public record RunFacts(
    Job job,
    Cluster cluster,
    TargetTopics topics,
    Ledger ledger,
    Checkpoints checkpoints,
    Encoding encoding,
    List<MatchedInput> inputs,
    List<CheckedInput> checked) {

  public Terms terms() {
    return job.terms();
  }

  public OtherChoices otherChoices(Collection<String> topicNames) {
    return new OtherChoices(ledger, terms(), topicNames.stream().anyMatch(topics::isCompacted));
  }

  public StopSignal stop() {
    return cluster.stop();
  }

  /** The run's flags, and the overrides that the load has stored. */
  public Flags flags() {
    return ledger.settings().flags().followedBy(terms().flags());
  }

  /** What this run or an earlier one has named as the schema of the keys or the values. */
  public Optional<SchemaName> schemaNamedFor(WireFormat.Part part) {
    return flags()
        .valueOf(part == WireFormat.Part.KEY ? LoadFlag.KEY_SCHEMA : LoadFlag.SCHEMA)
        .map(SchemaName::parse);
  }

  /** Whether {@code --key-schema none} has said that the keys are right as they are. */
  public boolean insistsOnKeys() {
    return schemaNamedFor(WireFormat.Part.KEY)
        .filter(SchemaName.None.class::isInstance)
        .isPresent();
  }

  /** The parts of these orders that would be plain text, although no flag says so. */
  public Set<WireFormat.Part> plainByDefault(TopicRequirements orders) {
    Set<WireFormat.Part> parts = new TreeSet<>(orders.plain());
    parts.removeIf(
        part ->
            schemaNamedFor(part)
                .or(() -> schemaNamedFor(WireFormat.Part.VALUE))
                .filter(SchemaName.None.class::isInstance)
                .isPresent());
    return parts;
  }
}
