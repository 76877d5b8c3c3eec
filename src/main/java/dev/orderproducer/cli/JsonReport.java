package dev.orderproducer.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.orderproducer.cluster.Secrets;
import dev.orderproducer.format.Json;
import dev.orderproducer.order.Refusal;
import dev.orderproducer.publish.Outcome;
import dev.orderproducer.publish.Receipt;
import dev.orderproducer.publish.Span;
import dev.orderproducer.publish.Tally;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's ending, for scripts. Every ending has the same fields. */
record JsonReport(Outcome outcome, Tally tally, @Nullable String transactionalId, Duration elapsed)
    implements Terminal.Fields {
  private static final Map<Class<? extends Outcome>, String> NAMES =
      Map.of(
          Outcome.Committed.class,
          "committed",
          Outcome.AlreadyLoaded.class,
          "already-loaded",
          Outcome.Partial.class,
          "partial",
          Outcome.Empty.class,
          "empty",
          Outcome.Aborted.class,
          "aborted",
          Outcome.Unknown.class,
          "unknown",
          Outcome.Signalled.class,
          "failed",
          Outcome.Refused.class,
          "refused",
          Outcome.Failed.class,
          "failed");

  @Override
  public void write(JsonGenerator json) throws IOException {
    json.writeStringField("outcome", NAMES.get(outcome.getClass()));
    json.writeNumberField("orders", tally.orders());
    json.writeNumberField("committed", tally.committed());
    json.writeNumberField("skipped", tally.skipped());
    json.writeStringField("transactionalId", transactionalId);
    transactions(json);
    json.writeNumberField("elapsedMs", elapsed.toMillis());
    json.writeNumberField("ordersPerSecond", Math.round(perSecond(tally.committed(), elapsed)));
    partitions(json);
    receipts(json);
    json.writeStringField("error", error());
  }

  private void transactions(JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("transactions");
    json.writeNumberField("committed", tally.commits());
    json.writeNumberField("aborted", tally.aborts());
    json.writeNumberField("perSecond", perSecond(tally.commits(), elapsed));
    json.writeNumberField("meanMs", tally.meanTransaction().toMillis());
    json.writeNumberField("maxMs", tally.longestTransaction().toMillis());
    json.writeEndObject();
  }

  private void partitions(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("partitions");
    for (Span span : tally.spans()) {
      json.writeStartObject();
      json.writeStringField("topic", span.topic());
      json.writeNumberField("partition", span.partition());
      json.writeNumberField("orders", span.orders());
      json.writeNumberField("firstOffset", span.firstOffset());
      json.writeNumberField("lastOffset", span.lastOffset());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void receipts(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("receipts");
    for (Receipt receipt : tally.receipts()) {
      json.writeStartObject();
      Json.writeBytes(json, "key", receipt.key());
      json.writeStringField("topic", receipt.topic());
      json.writeNumberField("partition", receipt.partition());
      json.writeNumberField("offset", receipt.offset());
      json.writeNumberField("timestamp", receipt.timestamp());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private @Nullable String error() {
    if (!(outcome instanceof Outcome.Unfinished unfinished)) {
      return null;
    }
    Outcome.Trouble trouble = unfinished.trouble();
    List<String> problems =
        trouble.cause() instanceof Refusal refusal ? refusal.problems() : List.of();
    return Stream.concat(problems.stream(), Stream.of(trouble.why(), trouble.state()))
        .map(Secrets::withoutAssignments)
        .collect(joining("\n"));
  }

  /** To two decimals. */
  static double perSecond(long count, Duration elapsed) {
    return Math.round(count * 1e11 / Math.max(1, elapsed.toNanos())) / 100.0;
  }
}
