package dev.orderproducer.guard;

import dev.orderproducer.guard.look.Question;
import dev.orderproducer.guard.look.SeenRecord;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.problem.Advice;
import java.util.List;

/** A topic's readers stop at plain text where they expect a schema. */
final class PlainAmongEncoded implements Guard.OfTopic {
  @Override
  public boolean asks(Question question) {
    return !question.plain().isEmpty();
  }

  @Override
  public void judge(Question question, List<SeenRecord> newest) {
    for (WireFormat.Part part : List.of(WireFormat.Part.VALUE, WireFormat.Part.KEY)) {
      WireFormat.Framing framing = SeenRecord.newestFraming(part, newest);
      if (question.plain().contains(part) && framing != WireFormat.Framing.NONE) {
        Advice matching =
            framing == WireFormat.Framing.AWS_GLUE
                ? Advice.of(
                    "It is in AWS Glue's framing, which order-producer cannot write, so use a"
                        + " client that can.")
                : Advice.flag(
                    part.flag(),
                    "Give --registry, and if need be %s, to encode the %ss."
                        .formatted(part.flag(), part));
        throw RefusalException.provisional(
            "The newest %s in %s has a schema, and plain text would stop the topic's readers."
                .formatted(part, question.topic().name()),
            matching.then("Give " + part.flag() + " none to send them as they are."));
      }
    }
  }
}
