package dev.orderproducer.report;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.plan.FilePlan;
import dev.orderproducer.problem.Problem;
import dev.orderproducer.publish.outcome.Commits;
import dev.orderproducer.publish.outcome.FileTotal;
import dev.orderproducer.publish.outcome.Outcome;
import dev.orderproducer.publish.outcome.PartitionTotal;
import dev.orderproducer.publish.outcome.Receipt;
import dev.orderproducer.publish.outcome.Result;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.settings.Secrets;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's ending, for scripts. Every ending has the same fields. */
public record JsonReport(Result result, Duration elapsed, JsonObject cluster) {

  public JsonObject toJson() {
    Totals totals = result.totals();
    Commits commits = totals.commits();
    return new JsonObject()
        .with("outcome", result.outcome().name())
        .with("orders", totals.orders())
        .with("committed", totals.committed())
        .with("added", totals.added())
        .with("updated", totals.updated())
        .with("skipped", totals.skipped())
        .with("pending", totals.pending())
        .with("changed", totals.changed())
        .with("waitingBytes", totals.waitingBytes())
        .with("rejected", totals.input().rejected())
        .with("cluster", cluster)
        .with("transactionalId", result.transactionalId())
        .with("transactions", transactions(commits))
        .with("elapsedMs", elapsed.toMillis())
        .with("ordersPerSecond", Math.round(perSecond(totals.committed(), elapsed)))
        .with("partitions", commits.partitions().stream().map(JsonReport::partition).toList())
        .with(
            "receipts",
            commits.receipts().stream().map(r -> withReceipt(new JsonObject(), r)).toList())
        .with("receiptsComplete", commits.receiptsFailure().isEmpty())
        .with("schemas", totals.schemas().stream().map(SchemaUse::toJson).toList())
        .with("files", totals.files().stream().map(JsonReport::file).toList())
        .with("problems", totals.input().problems().stream().map(JsonReport::problem).toList())
        .with("checkComplete", totals.input().complete())
        .with("error", error());
  }

  private static JsonObject file(FileTotal total) {
    FilePlan file = total.planned();
    return new JsonObject()
        .with("file", file.file())
        .with("outcome", total.outcome())
        .with("orders", file.input().orders())
        .with("committed", total.committed())
        .with("added", total.added())
        .with("updated", total.updated())
        .with("skipped", total.skipped())
        .with("pending", total.pending())
        .with("changed", file.skipped().changed())
        .with("waitingBytes", file.waitingBytes())
        .with("rejected", file.input().rejected())
        .with("sameAs", file.sameAs().orElse(null))
        .with(
            "error",
            file.refusal()
                .map(refusal -> text(refusal, String.valueOf(refusal.getMessage())))
                .orElse(null));
  }

  private JsonObject transactions(Commits commits) {
    return new JsonObject()
        .with("committed", commits.count())
        .with("aborted", commits.aborts())
        .with("perSecond", perSecond(commits.count(), elapsed))
        .with("meanMs", commits.mean().toMillis())
        .with("maxMs", commits.longest().toMillis());
  }

  private static JsonObject partition(PartitionTotal total) {
    return new JsonObject()
        .with("topic", total.name().topic())
        .with("partition", total.name().partition())
        .with("orders", total.orders())
        .with("firstOffset", total.firstOffset())
        .with("lastOffset", total.lastOffset());
  }

  static JsonObject problem(Problem problem) {
    return new JsonObject()
        .with("file", problem.place().input())
        .with("line", problem.place().line() == 0 ? null : problem.place().line())
        .with("reason", Secrets.withoutAssignments(problem.complaint().toString()));
  }

  static JsonObject withReceipt(JsonObject json, Receipt receipt) {
    return json.with("key", receipt.key())
        .with("topic", receipt.topic())
        .with("partition", receipt.partition())
        .with("offset", receipt.offset())
        .with("timestamp", receipt.timestamp());
  }

  private @Nullable String error() {
    if (!(result.outcome() instanceof Outcome.Unfinished unfinished)) {
      return null;
    }
    return text(unfinished.error().cause(), unfinished.error().why(), unfinished.error().state());
  }

  private static String text(Throwable cause, String... lines) {
    List<String> problems =
        cause instanceof RefusalException refusal
            ? refusal.problems().stream().map(Problem::toString).toList()
            : List.of();
    return Stream.concat(problems.stream(), Stream.of(lines))
        .map(Secrets::withoutAssignments)
        .collect(joining("\n"));
  }

  /** The rate is rounded to two decimals. */
  static double perSecond(long count, Duration elapsed) {
    return Math.round(count * 1e11 / Math.max(1, elapsed.toNanos())) / 100.0;
  }
}
