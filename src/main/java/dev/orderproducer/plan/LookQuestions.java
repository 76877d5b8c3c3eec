package dev.orderproducer.plan;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.look.OwnKeys;
import dev.orderproducer.check.look.Question;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.load.EarlierRuns;
import dev.orderproducer.load.SchemaUse;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.schema.SchemaName;
import dev.orderproducer.schema.TopicSchemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What the look at the topics must find out for a plan, because no flag has settled it. */
public final class LookQuestions {
  private LookQuestions() {}

  public static List<Question> of(Plan plan, Job job) {
    List<Question> questions = new ArrayList<>();
    for (Delivery delivery : plan.deliveries()) {
      Encoding encoding = delivery.encoding();
      delivery
          .checked()
          .summary()
          .requirements()
          .forEach(
              (topic, required) ->
                  questions.add(
                      new Question(
                          requireNonNull(plan.topics().get(topic)),
                          plainByDefault(required, job, encoding.earlier()),
                          encodesValuesByDefault(delivery, topic, job),
                          required.hashed()
                              && encoding.keys().arePlacedByDefault()
                              && !job.isSample(),
                          ownKeys(delivery, topic, job))));
    }
    return questions;
  }

  /**
   * The parts that would be plain text although no flag says so. Loads of old releases keep their
   * text keys.
   */
  static Set<WireFormat.Part> plainByDefault(
      TopicRequirements required, Job job, EarlierRuns earlier) {
    Set<WireFormat.Part> parts = new TreeSet<>(required.plain());
    parts.removeIf(
        part ->
            job.schemas().insistsOnPlainText(part)
                || (part == WireFormat.Part.KEY
                    && earlier.hasBegun()
                    && earlier.partitioner() == null));
    return parts;
  }

  private static boolean encodesValuesByDefault(Delivery delivery, String topic, Job job) {
    return !delivery.encoding().earlier().hasBegun()
        && job.schemas().flags.value() == null
        && delivery.schemasUsed().latest(topic, WireFormat.Part.VALUE).isPresent();
  }

  /** Empty where the keys are settled: by the earlier runs of a load, or by a flag. */
  private static Optional<OwnKeys> ownKeys(Delivery delivery, String topic, Job job) {
    SchemaName named = job.schemas().flags.key();
    boolean fromFields = !job.schemas().flags.keyNames().isEmpty();
    boolean hasBegun = delivery.encoding().earlier().hasBegun();
    Optional<Integer> schemaId =
        delivery.schemasUsed().latest(topic, WireFormat.Part.KEY).map(SchemaUse::id);
    // An envelope's key may be spelled anew, or be a dump's with another id than the load's.
    boolean mayDifferFromItsOwn = !fromFields && schemaId.isPresent();
    if ((hasBegun && !mayDifferFromItsOwn) || job.isSample() || named instanceof SchemaName.None) {
      return Optional.empty();
    }
    boolean versionIsNamed =
        named != null && !(named instanceof SchemaName.Subject subject && subject.isLatest());
    TopicSchemas schemas = delivery.encoding().schemas();
    return Optional.of(
        new OwnKeys(
            schemaId,
            versionIsNamed,
            hasBegun ? versionIsNamed : named instanceof SchemaName.Id && fromFields,
            named instanceof SchemaName.LocalFile,
            schemas.keySchemaIsJson(topic),
            fromFields,
            job.schemas().hasRegistry(),
            schemas.messageOfKeys(topic),
            delivery::readRecords));
  }
}
