package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.ledger.StoredKeys;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.problem.Advice;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** CSV and JSON spell a key of several fields differently, unless a schema makes them alike. */
final class OtherKeyFormat implements Guard.OfInput {
  private @Nullable String usual;

  @Override
  public void judge(RunFacts run, CheckedInput input) {
    Optional<String> own = input.keys().format();
    if (own.isEmpty() || !run.terms().flags().keyHasSeveralFields()) {
      return;
    }
    StoredKeys stored = run.ledger().keys();
    if (usual == null) {
      usual =
          stored.format() != null
              ? stored.format()
              : MatchedInput.formatOfCommitted(run.inputs()).orElse(own.get());
    }
    boolean schemaDecides =
        input.schemasUsed().uses().stream().anyMatch(use -> use.part() == WireFormat.Part.KEY)
            && !stored.spellings().contains(StoredKeys.Spelling.WITH_JSON_TYPES);
    if (!usual.equals(own.get()) && !schemaDecides) {
      throw RefusalException.provisional(
          "The feed has its keys of several fields from %1$s files. This %2$s file may spell them otherwise, so its orders could be sent twice."
              .formatted(usual, own.get()),
          Advice.of("Deliver it as " + usual + "."));
    }
  }
}
