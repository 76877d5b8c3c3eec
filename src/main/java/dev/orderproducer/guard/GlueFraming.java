package dev.orderproducer.guard;

import dev.orderproducer.guard.look.Question;
import dev.orderproducer.guard.look.SeenRecord;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.problem.Advice;
import java.util.List;

/** A topic's readers stop at Confluent's framing where they expect that of AWS Glue. */
final class GlueFraming implements Guard.OfTopic {
  @Override
  public boolean asks(Question question) {
    return question.encodedByDefault();
  }

  @Override
  public void judge(Question question, List<SeenRecord> newest) {
    if (SeenRecord.newestFraming(WireFormat.Part.VALUE, newest) == WireFormat.Framing.AWS_GLUE) {
      throw RefusalException.provisional(
          "The newest value in %s is in AWS Glue's framing, and ours would be in Confluent's, which would stop the topic's readers."
              .formatted(question.topic().name()),
          Advice.of(
              "Use a client that writes Glue's, or name the schema with --schema to insist."));
    }
  }
}
