package dev.orderproducer.report;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ProgressIT {
  @TempDir Path folder;

  @Test
  @EnabledOnOs(OS.LINUX)
  void aTerminalShowsABarThatIsErasedBeforeTheResult() throws IOException {
    Path file = Files.writeString(folder.resolve("orders.txt"), "a\nb\n");
    String screen =
        Launched.atATerminal(KAFKA.flags(KAFKA.topic()), file, "--hold", Await.SHORT_TIMEOUT)
            .end()
            .exits(0)
            .out();
    assertThat(screen).containsPattern("Sending +100% \\[=+] 2/2 orders");
    assertThat(screen.substring(screen.lastIndexOf("Sending")))
        .containsSubsequence("\r\u001b[K", "Transaction committed successfully");
  }
}
