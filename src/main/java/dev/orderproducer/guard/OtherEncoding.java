package dev.orderproducer.guard;

import dev.orderproducer.ledger.EarlierRuns;
import dev.orderproducer.ledger.SchemaHistory;
import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.schema.TopicSchemas;
import java.util.Optional;
import java.util.Set;

/** A load's orders stay plain or encoded, its ids keep their meaning, and its keys their schema. */
final class OtherEncoding implements Guard.OfLedger {
  @Override
  public void judge(RunFacts run) {
    EarlierRuns earlier = run.ledger().earlierRuns();
    Set<String> topics = earlier.topicIds().keySet();
    TopicSchemas schemas = run.encoding().schemas();
    schemas.choose(topics);
    SchemaHistory now = schemas.history(topics);
    for (String topic : topics) {
      if (!run.terms().sendsTombstones() && earlier.values() != EarlierRuns.Values.NOT_YET_SENT) {
        requireSameKind(earlier, topic, WireFormat.Part.VALUE, now);
      }
      requireSameKind(earlier, topic, WireFormat.Part.KEY, now);
    }
    schemas.requireIdsMeanTheSame();
    if (!schemas.keySchemaIsNamedById()) {
      topics.forEach(topic -> requireSameKeySchema(earlier, topic, now));
    }
  }

  private static void requireSameKind(
      EarlierRuns earlier, String topic, WireFormat.Part part, SchemaHistory now) {
    Optional<SchemaUse> stored = earlier.schemas().latest(topic, part);
    if (stored.map(SchemaUse::framed).equals(now.latest(topic, part).map(SchemaUse::framed))) {
      return;
    }
    String flag = part.flag();
    throw Refusals.unlike(
        earlier,
        "their %ss in %s were %s, unlike this run's"
            .formatted(
                part,
                topic,
                stored.map(use -> "encoded with " + use.describe()).orElse("plain text")),
        "Rerun it with "
            + stored
                .map(
                    use ->
                        use.framed()
                            ? "its --registry, and no " + flag + " none"
                            : "that " + flag + ", and no registry")
                .orElse(flag + " none"));
  }

  /** A key has its schema's id among its bytes, which decide its partition and its compaction. */
  private static void requireSameKeySchema(EarlierRuns earlier, String topic, SchemaHistory now) {
    Optional<SchemaUse> stored = earlier.schemas().latest(topic, WireFormat.Part.KEY);
    Optional<Integer> id = now.latest(topic, WireFormat.Part.KEY).map(SchemaUse::id);
    if (stored.isPresent() && !stored.map(SchemaUse::id).equals(id)) {
      throw Refusals.unlike(
          earlier,
          "their keys in %s were encoded with %s, and under another schema an equal key would count as another one"
              .formatted(topic, stored.get().describe()),
          "Rerun it with --key-schema " + stored.get().asFlagValue());
    }
  }
}
