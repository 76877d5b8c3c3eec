package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.guard.look.OwnKeys;
import dev.orderproducer.guard.look.Question;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.schema.SchemaName;
import dev.orderproducer.schema.TopicSchemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the look at the topics must find out, because no flag has settled it. */
final class Questions {
  private Questions() {}

  static List<Question> of(RunFacts run, List<CheckedInput> inputs) {
    List<Question> questions = new ArrayList<>();
    for (CheckedInput input : inputs) {
      input
          .summary()
          .requirements()
          .forEach((topic, orders) -> questions.add(about(run, input, topic, orders)));
    }
    return questions;
  }

  private static Question about(
      RunFacts run, CheckedInput input, String topic, TopicRequirements orders) {
    boolean partitionerIsNamed =
        run.flags().valuesOf(LoadFlag.PARTITIONER).isPresent()
            || !input.encoding().placement().isDefault();
    return new Question(
        run.topics().named(topic),
        run.plainByDefault(orders),
        run.schemaNamedFor(WireFormat.Part.VALUE).isEmpty()
            && input.schemasUsed().latest(topic, WireFormat.Part.VALUE).isPresent(),
        orders.hashed() && !partitionerIsNamed && !run.job().isSample(),
        run.job().isSample() || run.insistsOnKeys()
            ? Optional.empty()
            : Optional.of(ownKeys(run, input, topic)),
        record -> run.ledger().mayHaveWritten(topic, record.partition(), record.offset()));
  }

  private static OwnKeys ownKeys(RunFacts run, CheckedInput input, String topic) {
    SchemaName named = run.schemaNamedFor(WireFormat.Part.KEY).orElse(null);
    boolean fromFields = !run.job().schemas().flags.keyNames().isEmpty();
    TopicSchemas schemas = input.encoding().schemas();
    return new OwnKeys(
        input.schemasUsed().latest(topic, WireFormat.Part.KEY).map(SchemaUse::id),
        named != null && !(named instanceof SchemaName.Subject subject && subject.isLatest()),
        named instanceof SchemaName.Id && fromFields,
        named instanceof SchemaName.LocalFile,
        schemas.keySchemaIsJson(topic),
        fromFields,
        run.job().schemas().hasRegistry(),
        schemas.messageOfKeys(topic),
        reader -> input.readRecords(run.stop(), (order, row) -> reader.test(order)));
  }
}
