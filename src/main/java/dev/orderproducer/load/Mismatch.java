package dev.orderproducer.load;

import dev.orderproducer.run.Count;
import dev.orderproducer.run.RefusalException;

/** The ways in which a rerun can differ from its checkpoint, each with its own way forward. */
final class Mismatch {
  private final Load load;
  private final Checkpoint checkpoint;

  Mismatch(Load load, Checkpoint checkpoint) {
    this.load = load;
    this.checkpoint = checkpoint;
  }

  RefusalException fewerOrders(long orders) {
    return refusal(
        "this input has only " + orders,
        "Check that the export is complete, and run again with all of it. If these are other"
            + " orders, give a new --load-id; for the same ones, that would send them again");
  }

  RefusalException otherOrders() {
    return refusal(
        "this input does not start with the same ones (a row, the order of rows, or a flag such as"
            + " --key-field differs)",
        "Rerun it with the input and flags that it had. If these are other orders, give a new"
            + " --load-id; for the same ones, that would send them again");
  }

  RefusalException otherTopic(String topic) {
    return refusal(
        "they went to topic " + topic + ", which this run does not use",
        checkpoint.topicIds().size() == 1
            ? "To finish that load, give --topic "
                + topic
                + "; to load another topic as well, give a new --load-id"
            : "Rerun it with the input and flags that it had");
  }

  RefusalException topicGone(String topic, boolean recreated) {
    return refusal(
        "their topic " + topic + " has since been deleted" + (recreated ? " and re-created" : ""),
        checkpoint.topicIds().size() == 1
            ? "They went with it, so give a new --load-id to load the input from its start"
            : "Its orders went with it. Load those alone, and any that were not yet sent, under a"
                + " new --load-id; the whole input would double the other topics' orders");
  }

  private RefusalException refusal(String difference, String wayForward) {
    return new RefusalException(
        "Load %s has committed %s, but %s. %s."
            .formatted(load.id(), Count.of(checkpoint.orders(), "order"), difference, wayForward));
  }
}
