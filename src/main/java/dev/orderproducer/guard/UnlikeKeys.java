package dev.orderproducer.guard;

import dev.orderproducer.guard.look.KeyRule;
import dev.orderproducer.guard.look.OwnKeys;
import dev.orderproducer.guard.look.Question;
import dev.orderproducer.guard.look.SeenRecord;
import java.util.List;

/**
 * On a compacted topic, a key must match the topic's own byte for byte. Otherwise an update adds a
 * second record, and a tombstone deletes nothing.
 */
final class UnlikeKeys implements Guard.OfTopic {
  @Override
  public boolean asks(Question question) {
    return question.asksAboutKeys();
  }

  /**
   * A load may bring keys of several shapes, so its own records are left out. But an envelope's
   * encoded key may be spelled anew, or be a dump's with another id, and those records show that.
   */
  @Override
  public void judge(Question question, List<SeenRecord> newest) {
    OwnKeys own = question.keys().orElseThrow();
    boolean ownRecordsCount = !own.fromFields() && own.schemaId().isPresent();
    List<SeenRecord> keyed =
        newest.stream()
            .filter(
                record -> record.hasKey() && (ownRecordsCount || !question.mayBeOwn().test(record)))
            .toList();
    new KeyRule(question.topic().name(), keyed, own).require();
  }
}
