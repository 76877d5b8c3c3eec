package dev.orderproducer.plan;

import dev.orderproducer.load.SchemaUse;
import dev.orderproducer.problem.FixedFlags;
import java.util.ArrayList;
import java.util.List;

/** What planning has found so far. A run that is refused on the way reports this too. */
public final class PlanningReport {
  private final List<FilePlan> files = new ArrayList<>();
  private final List<Delivery> checked = new ArrayList<>();

  private boolean hasRefusedAFile;

  void add(FilePlan file) {
    files.add(file);
    hasRefusedAFile |= file.refusal().isPresent();
  }

  void restrict(FixedFlags fixed) {
    files.replaceAll(
        file -> file.refusal().map(why -> file.withRefusal(why.within(fixed))).orElse(file));
  }

  boolean hasRefusedAFile() {
    return hasRefusedAFile;
  }

  void add(FilePlan file, Delivery delivery) {
    add(file);
    checked.add(delivery);
  }

  public List<FilePlan> files() {
    return List.copyOf(files);
  }

  /**
   * Returns the schemas of the inputs that have something to send. If none has, all inputs count.
   */
  public List<SchemaUse> schemas() {
    List<Delivery> sending =
        checked.stream().filter(delivery -> delivery.checked().summary().toSend() > 0).toList();
    return (sending.isEmpty() ? checked : sending)
        .stream().flatMap(delivery -> delivery.schemasUsed().uses().stream()).distinct().toList();
  }
}
