package dev.orderproducer.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderproducer.lifecycle.StoppedException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The exit code of a run that a signal finds stuck, and that does not end in time by itself. */
class ShutdownTest {
  private final Shutdown shutdown = new Shutdown();

  @Test
  void beforeAnyCommitItIsTheSignalsAndNoCommitCanFollow() {
    shutdown.producing(Duration.ofSeconds(1));
    shutdown.stop().request();
    assertThatThrownBy(shutdown.stop()::checkAndMarkCommitting)
        .isInstanceOf(StoppedException.class);
    assertThat(shutdown.exitCode()).isEqualTo(130);
  }

  @Test
  void afterACommitWasCalledItIsUnknown() {
    shutdown.stop().checkAndMarkCommitting();
    shutdown.stop().request();
    assertThat(shutdown.exitCode()).isEqualTo(4);
  }
}
