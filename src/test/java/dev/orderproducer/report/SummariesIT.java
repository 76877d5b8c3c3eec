package dev.orderproducer.report;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import org.junit.jupiter.api.Test;

class SummariesIT {
  private final String topic = KAFKA.topic();

  @Test
  void aPlanGivesItsCountsOnce() {
    Ended plan = Invoked.run(KAFKA.flags(topic), "--sample", "--plan").exits(0);

    assertThat(plan.out() + plan.err()).containsOnlyOnce("send 2");
  }

  @Test
  void consumeCountsTheTombstonesThatItsTextCannotShow() {
    Invoked.pipe(
            "{\"key\":\"a\",\"value\":null}\n{\"key\":\"b\",\"value\":\"\"}\n",
            KAFKA.flags(topic),
            "-",
            "--format",
            "envelope")
        .commits();

    assertThat(
            Invoked.run("consume", KAFKA.flags(topic))
                .exits(0)
                .says("2 orders", "including 1 tombstone")
                .out())
        .isEqualTo("a\t\nb\t\n");
  }
}
