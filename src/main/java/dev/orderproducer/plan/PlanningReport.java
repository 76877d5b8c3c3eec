package dev.orderproducer.plan;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.FixedFlags;
import dev.orderproducer.wording.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What planning has found so far. A run that is refused on the way reports this too. */
public final class PlanningReport {
  private final List<FilePlan> files = new ArrayList<>();
  private final List<CheckedInput> checked = new ArrayList<>();
  private Optional<String> warning = Optional.empty();
  private boolean hasRefusedAFile;
  private boolean hasRefusedOrders;

  void add(CheckedInput input) {
    dropEarlierFindings(input.matched().index());
    files.add(FilePlan.of(input));
    checked.add(input);
  }

  void holdBack(MatchedInput input) {
    files.add(FilePlan.waitsForRefusedFile(input));
  }

  /** A file that is refused as a whole does not count, even if it has been checked. */
  void refuse(int index, OrderSource file, RefusalException why) {
    dropEarlierFindings(index);
    files.add(FilePlan.refused(file, why));
    hasRefusedAFile = true;
    hasRefusedOrders |= !file.isStray();
  }

  /** Notes that an input has passed, although its unfinished last row may count as refused. */
  void accept() {
    boolean isStuck = files.get(files.size() - 1).refusal().isPresent();
    hasRefusedAFile |= isStuck;
    hasRefusedOrders |= isStuck;
  }

  private void dropEarlierFindings(int index) {
    if (files.size() > index) {
      files.remove(index);
      checked.remove(checked.size() - 1);
    }
  }

  /** A scheduler mails what a quiet run prints, so a correction that is not sent must be said. */
  void tellOfDroppedChanges(Supplier<Advice> waysToSendThem) {
    long count = checked.stream().mapToLong(input -> input.skipped().changed()).sum();
    warning =
        checked.stream()
            .flatMap(input -> input.keys().firstChanged().stream())
            .findFirst()
            .map(
                first ->
                    Advice.of(
                            "Not sent: %s whose key was sent with another value, the first at %s."
                                .formatted(Count.of(count, "order"), first))
                        .then(waysToSendThem.get())
                        .toString());
  }

  /** Such a key may be misspelled, which leaves the row that was meant in the topic. */
  void tellOfTombstonesForUnknownKeys() {
    long count =
        checked.stream()
            .mapToLong(
                input ->
                    input.summary().toSend()
                        - input.rows().updatesAmongFirst(input.summary().toSend()))
            .sum();
    if (count > 0) {
      warning =
          Optional.of(
              "The feed has never sent %s of these tombstones; check that the keys are spelled as in the table."
                  .formatted(Count.of(count, "key")));
    }
  }

  /** What the user must hear, however quiet the run. */
  public Optional<String> warning() {
    return warning;
  }

  void restrict(FixedFlags fixed) {
    files.replaceAll(
        file -> file.refusal().map(why -> file.withRefusal(why.within(fixed))).orElse(file));
  }

  boolean hasRefusedAFile() {
    return hasRefusedAFile;
  }

  /** Whether a refused file may hold orders, as a folder or a workbook does not. */
  boolean hasRefusedOrders() {
    return hasRefusedOrders;
  }

  public List<FilePlan> files() {
    return List.copyOf(files);
  }

  /**
   * Returns the schemas of the inputs that have something to send. If none has, all inputs count.
   */
  public List<SchemaUse> schemas() {
    List<CheckedInput> sending =
        checked.stream().filter(input -> input.summary().toSend() > 0).toList();
    return (sending.isEmpty() ? checked : sending)
        .stream().flatMap(input -> input.schemasUsed().uses().stream()).distinct().toList();
  }
}
