package dev.orderproducer.publish.outcome;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.plan.FilePlan;
import dev.orderproducer.wording.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * The figures of a run.
 *
 * @param input the sum of the inputs
 * @param inputs in the sequence of their sending
 */
public record Totals(
    InputSummary input,
    List<FileTotal> inputs,
    boolean isFeed,
    List<SchemaUse> schemas,
    Commits commits) {
  public static final Totals NONE = of(List.of(), false, List.of(), new Commits());

  public static Totals of(
      List<FilePlan> planned, boolean isFeed, List<SchemaUse> schemas, Commits commits) {
    List<FileTotal> inputs = new ArrayList<>();
    long left = commits.orders();
    for (FilePlan file : planned) {
      long committed = Math.max(0, Math.min(left, file.input().toSend()));
      left -= file.input().toSend();
      inputs.add(new FileTotal(file, committed, committed, left >= 0));
    }
    InputSummary sum =
        planned.isEmpty()
            ? InputSummary.UNREAD
            : InputSummary.sum(planned.stream().map(FilePlan::input).toList());
    return new Totals(sum, inputs, isFeed, schemas, commits);
  }

  /** A run that only plans counts every order that it would skip. */
  public Totals foreseen() {
    return new Totals(
        input,
        inputs.stream()
            .map(
                file ->
                    new FileTotal(
                        file.planned(), file.committed(), file.planned().input().toSend(), true))
            .toList(),
        isFeed,
        schemas,
        commits);
  }

  /** Empty unless the run is a feed's. */
  public List<FileTotal> files() {
    return isFeed ? inputs : List.of();
  }

  /** The good orders in the input. */
  public long orders() {
    return input.orders();
  }

  /** The orders that this run committed. */
  public long committed() {
    return commits.orders();
  }

  /** The orders that replace a value which the feed has sent for their key. */
  public long updated() {
    return sum(FileTotal::updated);
  }

  public long added() {
    return sum(FileTotal::added);
  }

  public long skipped() {
    return sum(FileTotal::skipped);
  }

  /** The skipped orders that earlier runs committed. */
  public long committedEarlier() {
    return sum(file -> file.planned().skipped().committed());
  }

  /** The skipped orders whose key was sent with another value. */
  public long changed() {
    return sum(file -> file.planned().skipped().changed());
  }

  /** The orders that neither this run nor an earlier one is known to have committed. */
  public long pending() {
    return sum(FileTotal::pending);
  }

  public long waitingBytes() {
    return sum(file -> file.planned().waitingBytes());
  }

  private long sum(ToLongFunction<FileTotal> count) {
    return inputs.stream().mapToLong(count).sum();
  }

  public long refusedFiles() {
    return inputs.stream().filter(file -> file.planned().refusal().isPresent()).count();
  }

  public void requireNoFileRefused() {
    if (refusedFiles() > 0) {
      throw isFeed
          ? new RefusalException(
              "Refused " + refusedFiles() + " of " + Count.of(inputs.size(), "file") + ".")
          : inputs.get(0).planned().refusal().orElseThrow();
    }
  }
}
