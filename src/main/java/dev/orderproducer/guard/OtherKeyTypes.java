package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.ledger.Shape;
import dev.orderproducer.ledger.StoredKeys;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Place;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * In a key of several fields, 7 and "7" give other bytes unless a schema makes them alike. CSV has
 * only strings, while JSON may have either.
 */
final class OtherKeyTypes implements Guard.OfInput {
  private @Nullable String usual;

  @Override
  public void judge(RunFacts run, CheckedInput input) {
    StoredKeys stored = run.ledger().keys();
    boolean keepsJsonTypes = stored.spellings().contains(StoredKeys.Spelling.WITH_JSON_TYPES);
    boolean schemaDecides = !keepsJsonTypes && input.schemasUsed().hasKeySchema();
    if (input.keys().shape().isEmpty()
        || !run.terms().flags().keyHasSeveralFields()
        || schemaDecides) {
      return;
    }
    Shape own = input.keys().shape().get();
    Place file = new Place(input.source().name(), 0);
    if (keepsJsonTypes && stored.types() == null && !own.isJson()) {
      throw refusal(
          file,
          "Deliver the orders as JSON, with each field of the key as a string or a number just as"
              + " before.");
    }
    String wanted =
        Stream.of(
                Stream.ofNullable(stored.types()),
                MatchedInput.shapesOfCommitted(run.inputs()).map(Shape::keyTypes),
                Stream.ofNullable(usual))
            .flatMap(types -> types)
            .findFirst()
            .orElse(own.keyTypes());
    Optional<Place> other =
        wanted.equals(own.keyTypes()) ? input.keys().firstOfOtherKeyTypes() : Optional.of(file);
    if (other.isPresent()) {
      throw refusal(
          other.get(),
          wanted.contains("bare")
              ? "Deliver the orders as JSON, with the key's fields as %s."
                  .formatted(
                      wanted
                          .replace("string", "a string")
                          .replace("bare", "a number or boolean")
                          .replace(",", ", then "))
              : "Write each field of the key as a string.");
    }
    usual = wanted;
  }

  private static RefusalException refusal(Place place, String remedy) {
    return Refusals.at(
        place,
        "the key's fields have other types than in the feed's other keys",
        "A number and a string make different keys, so orders could be sent twice.",
        Advice.of(remedy));
  }
}
