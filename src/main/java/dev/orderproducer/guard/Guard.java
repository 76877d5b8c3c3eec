package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.guard.look.Question;
import dev.orderproducer.guard.look.SeenRecord;
import dev.orderproducer.lifecycle.RefusalException;
import java.util.List;

/**
 * One reason to refuse good rows. A guard judges the orders that this run would send, whatever kind
 * of run it is, and throws a {@link RefusalException}. That is a provisional one unless it would
 * stand whatever the load had committed. A guard's type says when it is asked.
 */
public sealed interface Guard {
  /** Holds the run's flags and topics against its ledger, before any input is checked. */
  non-sealed interface OfLedger extends Guard {
    void judge(RunFacts run);
  }

  /** Judges each input in turn, once it is checked. In a feed it refuses only that file. */
  non-sealed interface OfInput extends Guard {
    void judge(RunFacts run, CheckedInput input);
  }

  /** Judges all the inputs that have passed, and refuses the whole run. */
  non-sealed interface OfRun extends Guard {
    void judge(RunFacts run, List<CheckedInput> inputs);
  }

  /** Holds the orders for one topic against that topic's newest records. */
  non-sealed interface OfTopic extends Guard {
    /** Whether it needs those records. They are not read if no guard does. */
    boolean asks(Question question);

    void judge(Question question, List<SeenRecord> newest);
  }
}
