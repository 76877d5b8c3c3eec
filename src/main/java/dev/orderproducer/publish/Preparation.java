package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.check.Rejects;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.check.TopicLook;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.LoadTopic;
import dev.orderproducer.load.Mismatch;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.publish.outcome.ReceiptLog;
import dev.orderproducer.run.FailureException;
import dev.orderproducer.run.Notes;
import dev.orderproducer.run.RefusalException;
import dev.orderproducer.schema.SchemaEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What stands between a checked input and its first send. It creates nothing until nothing can
 * refuse the run.
 */
final class Preparation {
  private final PublishOptions options;
  private final InputSummary input;
  private final TargetTopics topics;
  private final SchemaEncoder schemas;
  private final @Nullable LoadTopic loadTopic;
  private final boolean hasLoadTopic;
  private final AtomicLong passed = new AtomicLong();
  private final List<TopicLook> looks = new ArrayList<>();

  Preparation(
      Cluster cluster,
      PublishOptions options,
      InputSummary input,
      TargetTopics topics,
      SchemaEncoder schemas,
      @Nullable LoadTopic loadTopic) {
    this.options = options;
    this.input = input;
    this.topics = topics;
    this.schemas = schemas;
    this.loadTopic = loadTopic;
    input
        .requirements()
        .forEach(
            (name, required) -> {
              if (required.plain() && !schemas.insistsOnPlainText()) {
                looks.add(new TopicLook(cluster, requireNonNull(topics.byName().get(name))));
              }
            });
    this.hasLoadTopic = loadTopic != null && loadTopic.check();
  }

  /**
   * Call it after initTransactions.
   *
   * @param assumed how many orders the check took to be committed, and so did not encode
   */
  PendingOrders pending(ReadAhead secondRead, long assumed, Notes notes) {
    if (loadTopic != null && !hasLoadTopic) {
      refusePlainText();
      loadTopic.create();
    }
    Optional<Checkpoint> checkpoint = loadTopic == null ? Optional.empty() : loadTopic.read();
    if (checkpoint.map(Checkpoint::orders).orElse(0L) < assumed) {
      throw new FailureException("The load's checkpoint went back during the check; run again.");
    }
    if (schemas.hasFilesToRegister()) {
      // The read that sends needs the ids from its start, so the earlier orders are proven apart.
      try (ReadAhead proof = secondRead.another()) {
        var unused = skip(proof, checkpoint);
      }
      schemas.registerFiles();
    }
    PendingOrders pending = skip(secondRead, checkpoint);
    if (pending.hasNext()) {
      refusePlainText();
      options.lastLook().run();
      Optional.ofNullable(options.receipts()).ifPresent(ReceiptLog::open);
    }
    Optional.ofNullable(options.rejects()).ifPresent(Rejects::save);
    topics.createMissing(notes);
    return pending;
  }

  /**
   * The same refusals, for a run that writes nothing and fences nobody. Returns the orders to skip.
   */
  long plan(ReadAhead secondRead, Notes notes) {
    LoadTopic.Snapshot seen =
        loadTopic == null ? new LoadTopic.Snapshot(Optional.empty(), false) : loadTopic.snapshot();
    PendingOrders pending = skip(secondRead, seen.checkpoint());
    if (pending.hasNext()) {
      refusePlainText();
    }
    if (loadTopic != null && !hasLoadTopic) {
      loadTopic.preview();
      notes.note(
          "Would create topic "
              + requireNonNull(options.load()).topic()
              + ", compacted, for the checkpoints of loads.");
    }
    schemas.planRegistrations();
    topics.missing().forEach(name -> notes.note("Would create topic " + name + "."));
    if (seen.heldBack()) {
      notes.note(
          "An open transaction in the load topic may hide a newer checkpoint, so a run may skip"
              + " more.");
    }
    return pending.skipped();
  }

  /** The orders that were skipped or sent so far. Any thread may ask. */
  long passed() {
    return passed.get();
  }

  private void refusePlainText() {
    looks.forEach(TopicLook::refusePlainTextIfFramed);
  }

  private PendingOrders skip(ReadAhead read, Optional<Checkpoint> checkpoint) {
    try {
      return resume(read, checkpoint);
    } catch (RefusalException e) {
      throw read.source().wasTrimmed() ? Mismatch.afterTrimming(e) : e;
    }
  }

  private PendingOrders resume(ReadAhead read, Optional<Checkpoint> checkpoint) {
    Resumption resumption = null;
    if (options.load() != null) {
      resumption = new Resumption(options.load(), checkpoint, input.orders(), topics.byName());
      resumption.requireRoomForEarlierOrders(topics::offsetsUsed);
      resumption.encodeAs(schemas.encoding());
      resumption.rejected(input.rejected());
    }
    return new PendingOrders(read, resumption, passed);
  }
}
